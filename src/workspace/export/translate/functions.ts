import { PATTERN_FUNCTIONS } from '../../../engine/compile/calls.ts';
import type { Call, Expression, MatchClause } from '../../../engine/syntax/tree.ts';
import { FUNCTIONS } from '../../../engine/values/functions/registry.ts';
import { TIMESTAMP, isNumeric } from '../../../engine/values/types.ts';
import { quote } from '../../../engine/wording.ts';
import { joined, sql, type Piece } from '../draft.ts';
import { asText, readableLiteral } from './conversions.ts';
import { translateAverage } from './division.ts';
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

function joining(usual: string): Rewording {
  return ([value, separator], translation, call) => {
    const between = separator ?? (translation.source.isStreaming ? "','" : usual);
    if (call.isDistinct || call.filter) return false;
    const text = translation.typeOf(value).kind === 'text' ? value : asText(value, translation);
    if (translation.isFor('trino'))
      return sql`array_join(${call.semantics ? `${call.semantics} ` : ''}array_agg(${text}), ${between})`;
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
  LISTAGG: joining("''"),
  STRING_AGG: joining("','"),
};

/** Snowflake's and BigQuery's names for what the standard has in the clause. */
const CLAUSE_SYNONYMS: Readonly<Record<string, string | undefined>> = { LAG: 'PREV', LEAD: 'NEXT' };
const ROW_NUMBERS = ['MATCH_SEQUENCE_NUMBER', 'MATCH_ROW_NUMBER'];

export function translateCall(call: Call, translation: Translation): void {
  const { target, source, title } = translation;
  const clause = translation.clauseAround(call.span);
  if (clause && translateInClause(call, clause, translation)) return;
  if (translation.isNative) return;
  const standard =
    FUNCTIONS.get(call.name) ??
    FUNCTIONS.get({ DAYOFMONTH: 'DAY', DAYOFYEAR: 'DAY_OF_YEAR' }[call.name] ?? '');
  // Flink has its own meaning for some names: its FROM_UNIXTIME gives text.
  const isOwn = source.isStreaming && /^(FROM_UNIXTIME|TO_)/.test(call.name);
  const names = isOwn ? [] : (standard?.names ?? []);
  const [name = ''] = names;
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

/** Returns whether nothing more is to be done about the call. */
function translateInClause(call: Call, clause: MatchClause, translation: Translation): boolean {
  const { name, args, span, nameSpan } = call;
  if (translation.isFor('flink')) {
    if (call.semantics === 'RUNNING') {
      const keyword = translation.tokens(span.from, nameSpan.from).at(-1)!;
      translation.change({ from: keyword.from, to: nameSpan.from }, '', 'has no RUNNING.');
    }
    const [counted] = args;
    const time = clause.orderBy.at(0)?.expression;
    if (name === 'COUNT' && counted?.kind === 'star' && counted.qualifier && time?.kind === 'column') {
      translation.change(
        counted.span,
        sql`${counted.qualifier}.${time.name}`,
        'has no `COUNT(A.*)`, but can count a column that is never NULL.',
      );
    } else if (name === 'COUNT' && counted?.kind === 'number' && !call.isDistinct) {
      translation.change(counted.span, '*', 'counts rows only with `COUNT(*)` here.');
    }
  }
  const synonym = CLAUSE_SYNONYMS[name];
  if (synonym)
    translation.change(nameSpan, synonym, `calls ${quote(name)} ${quote(synonym)} inside the clause.`);
  if (ROW_NUMBERS.includes(name))
    translation.change(span, 'COUNT(*)', `has no ${quote(name)}, but a running \`COUNT(*)\` is the same.`);
  return synonym !== undefined || [...PATTERN_FUNCTIONS, ...ROW_NUMBERS].includes(name);
}
