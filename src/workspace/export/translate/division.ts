import type { Call, Expression } from '../../../engine/syntax/tree.ts';
import {
  MAX_PRECISION,
  asDecimal,
  decimal,
  isExact,
  isWhole,
  scaleOf,
} from '../../../engine/values/types.ts';
import { sql, type Piece } from '../draft.ts';
import type { Translation } from './translation.ts';

/** Keeps the places that the quotient has here. Each engine would choose its own, and some choose none. */
export function translateQuotient(node: Expression & { kind: 'binary' }, translation: Translation): void {
  const { left, right, span } = node;
  const [dividend, divisor, type] = [left, right, node].map((part) => translation.typeOf(part));
  if (!isExact(type)) return;
  if (isWhole(type)) {
    translation.rewriter.replace(span, wholeQuotient(left, right, translation));
    return;
  }
  const scale = scaleOf(type);
  // Flink and Databricks give up places to make room for every whole digit that the types allow.
  const digits = Math.min(
    asDecimal(dividend).precision - scaleOf(dividend),
    MAX_PRECISION - scale - scaleOf(divisor),
  );
  const widened = translation.cast(left, decimal(Math.max(1, digits) + scale, scale));
  const quotient = sql`${widened}${{ from: left.span.to, to: right.span.from }}${right}`;
  const piece =
    translation.isFor('trino') && scaleOf(divisor) <= scale
      ? sql`(${quotient})`
      : translation.cast(quotient, decimal(digits + scaleOf(divisor) + scale, scale));
  if (translation.isFor('databricks'))
    translation.change(span, piece, 'keeps another number of places in a quotient.', 'runs');
  else if (isWhole(dividend) && isWhole(divisor))
    translation.change(span, piece, 'drops the fraction when it divides integers.', 'differs');
  else translation.change(span, piece, 'keeps fewer places in a quotient.', 'mayDiffer');
}

/** Flink's quotient of integers, in a form that is exact everywhere. */
function wholeQuotient(left: Piece, right: Piece, translation: Translation): Piece {
  return translation.cast(sql`(${left} - MOD(${left}, ${right})) / ${right}`, { kind: 'bigint' });
}

export function translateAverage(call: Call, translation: Translation): void {
  const [argument] = call.args;
  const [own, type] = [argument, call].map((part) => translation.typeOf(part));
  if (!isExact(own)) return;
  const exact = decimal(MAX_PRECISION, isWhole(type) ? 12 : scaleOf(type));
  if (isWhole(type)) {
    translation.change(
      call.span,
      wholeQuotient(call, '1', translation),
      'keeps the fraction of an average of integers.',
      'differs',
    );
  } else if (translation.isFor('databricks')) {
    translation.change(
      call.span,
      translation.cast(call, exact),
      'keeps another number of places in an average.',
      'runs',
    );
  } else if (!isWhole(own)) translation.explain(call.span, 'keeps fewer places in an average.', 'mayDiffer');
  else if (translation.isFor('flink'))
    translation.explain(call.span, 'drops the fraction of an average of integers.', 'differs');
  translation.rewriter.replace(argument.span, translation.cast(argument, exact));
}
