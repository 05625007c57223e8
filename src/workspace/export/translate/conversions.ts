import type { Expression } from '../../../engine/syntax/tree.ts';
import { DAY, SECOND } from '../../../engine/values/calendar.ts';
import {
  TEXT,
  asDecimal,
  decimal,
  isNumeric,
  isWhole,
  typeName,
  type SqlType,
  type Value,
} from '../../../engine/values/types.ts';
import { sql, type Piece } from '../draft.ts';
import { enclose, literal } from '../targets/spelling.ts';
import { wideDecimal } from '../wide-types.ts';
import { timeGap } from './times.ts';
import type { Translation } from './translation.ts';

/** A literal that Rowex can still read. Text gets the target's own escapes at the very end. */
export function readableLiteral(value: Value, type: SqlType, { target }: Translation): string {
  const written = literal(value, type, target, (text) => enclose(text, "'"));
  return written.startsWith('-') ? `(${written})` : written;
}

/** Writes out the conversions that Rowex makes by itself and that other engines refuse. */
export function convertOperands(
  node: Expression,
  operands: readonly Expression[],
  translation: Translation,
): void {
  const expr = translation.meanings.of(node);
  const joinsText =
    (node.kind === 'binary' && node.operator === '||') || (node.kind === 'call' && node.name === 'CONCAT');
  const args = expr?.kind === 'call' && node.kind !== 'cast' ? expr.args : [];
  for (const operand of operands) {
    const own = translation.typeOf(operand);
    const converted = args.find(({ span }) => span.from === operand.span.from && span.to === operand.span.to);
    const wanted = joinsText ? TEXT : (converted?.type ?? own);
    if (own.kind === wanted.kind || own.kind === 'null') continue;
    if (own.kind === 'text') {
      const piece =
        converted?.kind === 'constant'
          ? readableLiteral(converted.value, wanted, translation)
          : translation.cast(
              operand,
              wanted.kind === 'decimal' && translation.use === 'alone' ? wideDecimal(wanted) : wanted,
            );
      translation.change(
        operand.span,
        piece,
        `does not always take text for ${typeName(wanted)}.`,
        translation.isFor('trino') ? 'refused' : 'runs',
      );
    } else if (wanted.kind === 'text') {
      translation.change(
        operand.span,
        asText(operand, translation),
        `needs a CAST to use ${typeName(own)} as text.`,
        translation.isFor('databricks') ? 'runs' : 'refused',
      );
    } else if (wanted.kind === 'interval' && converted?.kind === 'constant') {
      translation.change(
        operand.span,
        readableLiteral(converted.value, wanted, translation),
        'does not take a number of days for a length of time.',
      );
    } else if (own.kind === 'interval' && isNumeric(wanted)) asDays(operand, translation);
  }
}

export function asDays(node: Expression, translation: Translation): void {
  const seconds = timeGap(node, 'SECOND', translation);
  const message = 'does not take a length of time for a number of days.';
  if (!seconds)
    translation.find(
      'refused',
      `${translation.title} ${message} Count the units with TIMESTAMPDIFF.`,
      node.span,
    );
  else {
    translation.change(
      node.span,
      sql`(${translation.cast(seconds, decimal(26, 12))} / ${String(DAY / SECOND)})`,
      message,
    );
    translation.find('mayDiffer', 'This length of time is counted in whole seconds.', node.span);
  }
}

/** The value as the text that Rowex makes of it. */
export function asText(node: Expression, translation: Translation): Piece {
  const type = translation.typeOf(node);
  const text = translation.cast(node, TEXT);
  if (translation.source.isStreaming) return text;
  if (type.kind === 'decimal' && type.trimmed)
    return sql`TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM ${text}))`;
  if (type.kind === 'boolean' && translation.isFor('flink')) return sql`LOWER(${text})`;
  if (type.kind === 'timestamp' && !translation.isFor('databricks')) {
    return sql`REPLACE(${translation.cast(sql`CAST(${node} AS TIMESTAMP(3))`, TEXT)}, '.000', '')`;
  }
  if (['double', 'time', 'interval', 'months', 'array'].includes(type.kind)) {
    translation.find(
      'mayDiffer',
      `${translation.title} has its own way to write ${typeName(type)} as text.`,
      node.span,
    );
  }
  return text;
}

export function translateCast(node: Expression & { kind: 'cast' }, translation: Translation): void {
  const { operand, span } = node;
  const expr = translation.meanings.of(node);
  const [from, to] = [translation.typeOf(operand), translation.typeOf(node)];
  const name = translation.target.typeName(to);
  if (from.kind === 'text' && to.kind !== 'text' && expr?.kind === 'constant' && !isNumeric(to)) {
    // Rowex reads more spellings of a date than the engines do.
    translation.rewriter.replace(span, readableLiteral(expr.value, to, translation));
    return;
  }
  if (to.kind === 'text' && from.kind !== 'text' && from.kind !== 'null') {
    translation.rewriter.replace(span, asText(operand, translation));
  }
  if (from.kind === 'interval' && isNumeric(to)) asDays(operand, translation);
  const cuts = translation.source.isStreaming;
  const hasFraction = from.kind === 'double' || (from.kind === 'decimal' && asDecimal(from).scale > 0);
  if (isWhole(to) && hasFraction && cuts === translation.isFor('trino')) {
    const reason = cuts
      ? 'rounds in a CAST to a whole number.'
      : 'cuts the fraction off in a CAST to a whole number.';
    translation.change(
      operand.span,
      cuts ? sql`TRUNCATE(${operand})` : sql`ROUND(${operand}, 0)`,
      reason,
      'mayDiffer',
    );
  }
  const [opening] = translation.tokens(span.from, operand.span.from).filter(({ key }) => key !== '(');
  const keyword = node.isTry ? 'TRY_CAST' : 'CAST';
  const written = translation.textAt(node.type.span).toUpperCase().replace(/\s/g, '');
  if (opening?.key !== keyword) {
    const isKnown = !opening && translation.isFor('databricks');
    translation.change(
      span,
      sql`${keyword}(${operand} AS ${name})`,
      `writes this as \`${keyword}(… AS ${name})\`.`,
      isKnown ? 'runs' : 'refused',
    );
  } else if (written !== name && !(written === 'INT' && name === 'INTEGER')) {
    const isKnown = /^(VARCHAR|CHAR|DECIMAL|TIMESTAMP|TIME|SMALLINT|TINYINT|REAL)\b/.test(written);
    translation.change(node.type.span, name, `calls this type ${name}.`, isKnown ? 'runs' : 'refused');
  }
}
