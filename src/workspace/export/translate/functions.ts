import { STANDARD } from '../../../engine/dialects/standard.ts';
import { spanning } from '../../../engine/span.ts';
import type { Call, Expression, SortItem } from '../../../engine/syntax/tree.ts';
import { FUNCTIONS } from '../../../engine/values/functions/registry.ts';
import { TIMESTAMP, isMoment, isNumeric } from '../../../engine/values/types.ts';
import { quote } from '../../../engine/wording.ts';
import { joined, sql, type Piece } from '../draft.ts';
import { sortedBy, translateInClause } from './clause-calls.ts';
import { asText, readableLiteral } from './conversions.ts';
import { translateAverage } from './division.ts';
import { substring } from './substring.ts';
import { timeFunction } from './times.ts';
import type { Translation } from './translation.ts';

/** Gives nothing where the function's own name, or another of its names, will do. */
type Rewording = (args: readonly Expression[], translation: Translation, call: Call) => Piece | false;

function trimming(side: string): Rewording {
  return ([text, characters]) => characters !== undefined && sql`TRIM(${side} ${characters} FROM ${text})`;
}

function withLast(name: string, usual: string): Rewording {
  return (args) => args.length === 2 && sql`${name}(${joined(args, ', ')}, ${usual})`;
}

/** Databricks passes over a NULL, where the others give NULL. */
const extreme: Rewording = (args, translation, call) =>
  translation.isFor('databricks') &&
  sql`CASE WHEN ${joined(
    args.map((arg) => sql`(${arg}) IS NOT NULL`),
    ' AND ',
  )} THEN ${call} END`;

function sortItem({ expression, isDescending, nulls }: SortItem, { source }: Translation): Piece {
  const place = nulls ?? (source.isNullLowest && !isDescending ? 'FIRST' : 'LAST');
  return sql`${expression}${isDescending ? ' DESC' : ''}${place === 'FIRST' ? ' NULLS FIRST' : ''}`;
}

/** With no mask, these are casts. */
const converting: Rewording = ([value, mask], translation, call) => {
  const [from, to] = [value, call].map((node) => translation.typeOf(node));
  if (mask || translation.meanings.of(call)?.kind === 'constant' || (isNumeric(from) && isMoment(to)))
    return false;
  return to.kind === 'text' ? asText(value, translation) : translation.cast(value, to);
};

function joining(usual: string): Rewording {
  return ([value, separator], translation, call) => {
    const between =
      separator ?? (translation.source.isStreaming ? "','" : translation.source === STANDARD ? usual : "''");
    const order = sortedBy(call, translation);
    if (call.isDistinct || call.filter || call.over || (order.length > 0 && !translation.isFor('trino')))
      return false;
    const text = translation.typeOf(value).kind === 'text' ? value : asText(value, translation);
    if (translation.isFor('trino'))
      return sql`array_join(${call.semantics ? `${call.semantics} ` : ''}array_agg(${text}${
        order.length > 0
          ? sql` ORDER BY ${joined(
              order.map((item) => sortItem(item, translation)),
              ', ',
            )}`
          : ''
      }), ${between})`;
    return sql`LISTAGG(${text}, ${between})`;
  };
}

/** By each function's first name. */
const REWORDINGS: Readonly<Record<string, Rewording | undefined>> = {
  CONCAT: (args) =>
    sql`(${joined(
      args.map((arg) => (arg.kind === 'binary' ? sql`(${arg})` : arg)),
      ' || ',
    )})`,
  COALESCE: (args, _, { name }) =>
    args.length === 1
      ? sql`(${args[0]})`
      : name !== 'COALESCE' && args.length > 2 && sql`COALESCE(${joined(args, ', ')})`,
  NVL2: ([value, then, otherwise]) =>
    sql`CASE WHEN (${value}) IS NOT NULL THEN ${then} ELSE ${otherwise} END`,
  DECODE: ([value, ...rest]) => {
    const branches = rest.flatMap((key, i) =>
      i % 2 === 0 && rest[i + 1]
        ? [sql` WHEN (${value}) IS NOT DISTINCT FROM (${key}) THEN ${rest[i + 1]}`]
        : [],
    );
    return sql`CASE${branches}${rest.length % 2 === 1 ? sql` ELSE ${rest.at(-1)!}` : ''} END`;
  },
  GREATEST: extreme,
  LEAST: extreme,
  TRIM: trimming('BOTH'),
  LTRIM: trimming('LEADING'),
  RTRIM: trimming('TRAILING'),
  SUBSTRING: substring,
  LPAD: withLast('LPAD', "' '"),
  RPAD: withLast('RPAD', "' '"),
  REPLACE: withLast('REPLACE', "''"),
  LOG: (args) => args.length === 1 && sql`LN(${args[0]})`,
  LEFT: ([text, length], translation) => translation.isFor('trino') && sql`SUBSTR(${text}, 1, ${length})`,
  RIGHT: ([text, length], translation) =>
    translation.isFor('trino') && sql`REVERSE(SUBSTR(REVERSE(${text}), 1, ${length}))`,
  ENDS_WITH: ([text, part], translation) =>
    translation.isFor('trino') && sql`STARTS_WITH(REVERSE(${text}), REVERSE(${part}))`,
  TRUNC: (args, translation) =>
    isNumeric(translation.typeOf(args[0])) &&
    !translation.isFor('databricks') &&
    sql`TRUNCATE(${joined(args, ', ')})`,
  FROM_UNIXTIME: ([seconds], translation) =>
    translation.isFor('trino') && translation.cast(sql`FROM_UNIXTIME(${seconds}, 'UTC')`, TIMESTAMP),
  TO_CHAR: converting,
  TO_DATE: converting,
  TO_NUMBER: converting,
  TO_TIMESTAMP: converting,
  LISTAGG: joining("''"),
  STRING_AGG: joining("','"),
};

export function translateCall(call: Call, translation: Translation): void {
  const { target, source, title } = translation;
  const clause = translation.clauseAround(call.span);
  if (clause && translateInClause(call, clause, translation)) return;
  if (translation.isNative) return;
  const standard =
    FUNCTIONS.get(call.name) ??
    FUNCTIONS.get({ DAYOFMONTH: 'DAY', DAYOFYEAR: 'DAY_OF_YEAR' }[call.name] ?? '');
  // The dialects have their own meanings for some names: their FROM_UNIXTIME gives text.
  const entry = source.functions.get(call.name);
  if (entry !== standard && entry === target.dialect.functions.get(call.name)) return;
  const isOwn = entry !== standard && /^(FROM_UNIXTIME|TO_)/.test(call.name);
  const names = isOwn ? [] : (standard?.names ?? []);
  const [name = ''] = names;
  if (call.ignoresNulls) placeIgnoreNulls(call, translation);
  if (name === 'AVG') translateAverage(call, translation);
  if (name === 'ARRAY_AGG' && translation.isFor('databricks')) {
    translation.find('mayDiffer', 'Databricks leaves NULL out of ARRAY_AGG.', call.span);
  }
  const isKnown = names.length > 0 && target.functions.has(call.name);
  const verdict = isKnown || acceptsAsWritten(call, translation) ? 'runs' : 'refused';
  const reason = `has another way to write ${quote(call.name)}.`;
  const reworded = REWORDINGS[name]?.(call.args, translation, call) || timeFunction(name, call, translation);
  const synonym = names.find((other) => target.functions.has(other));
  const expr = translation.meanings.of(call);
  if (reworded) {
    if (verdict === 'runs') translation.rewriter.replace(call.span, reworded);
    else translation.change(call.span, reworded, reason);
  } else if (isKnown) return;
  else if (synonym)
    translation.change(call.nameSpan, synonym, `calls ${quote(call.name)} ${quote(synonym)}.`);
  else if (name === 'COUNT_IF') {
    translation.change(call.nameSpan, 'COUNT', reason);
    translation.rewriter.replace(call.args[0].span, sql`CASE WHEN ${call.args[0]} THEN 1 END`);
  } else if (expr?.kind === 'constant' && expr.type.kind !== 'array') {
    translation.change(
      call.span,
      readableLiteral(expr.value, expr.type, translation),
      reason,
      verdict === 'runs' ? 'runs' : 'unknown',
    );
  } else {
    const message = `Rowex knows no way to write ${quote(call.name)} on ${title}, and leaves it as it is. Check its name and its meaning there.`;
    translation.find('unknown', message, call.nameSpan);
  }
}

/** Whether the target has this name too, though the export writes the call out in a form that all have. */
function acceptsAsWritten({ name }: Call, translation: Translation): boolean {
  const own = translation.isFor('trino')
    ? /^(DATE_(DIFF|ADD|TRUNC)|DAY_OF_\w+|DATE)$/
    : /^(TIMESTAMP(DIFF|ADD)|LISTAGG)$/;
  return own.test(name) || /^(CONCAT|EXTRACT|YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND)$/.test(name);
}

/** BigQuery has these words inside the brackets, and the others after them. */
function placeIgnoreNulls({ name, args, over, span }: Call, translation: Translation): void {
  if (!over || translation.isFor('flink')) {
    translation.find(
      'refused',
      `${translation.title} has no IGNORE NULLS for this ${name}. Filter the rows first.`,
      span,
    );
    return;
  }
  const [first, second, third] = translation.tokens(args.at(-1)!.span.to, span.to);
  if (first.key === 'IGNORE' && third.key === ')') {
    translation.change(
      spanning(first, third),
      `) ${first.text} ${second.text}`,
      'has IGNORE NULLS after the brackets.',
    );
  }
}
