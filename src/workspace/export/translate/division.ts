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
import { WIDE_PLACES } from '../wide-types.ts';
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
  const { digits, quotientDigits } = wholeDigits(node, translation);
  const widened = translation.cast(left, decimal(Math.max(1, digits) + scale, scale));
  const quotient = sql`${widened}${{ from: left.span.to, to: right.span.from }}${right}`;
  const piece =
    translation.isFor('trino') && scaleOf(divisor) <= scale
      ? sql`(${quotient})`
      : translation.cast(quotient, decimal(quotientDigits + scale, scale));
  if (translation.isFor('databricks'))
    translation.change(span, piece, 'keeps another number of places in a quotient.', 'runs');
  else if (isWhole(dividend) && isWhole(divisor))
    translation.change(span, piece, 'drops the fraction when it divides integers.', 'differs');
  else translation.change(span, piece, 'keeps fewer places in a quotient.', 'mayDiffer');
}

/** The digits before the point that the dividend and the quotient get. */
function wholeDigits(
  node: Expression & { kind: 'binary' },
  translation: Translation,
): { digits: number; quotientDigits: number } {
  const [dividend, divisor, type] = [node.left, node.right, node].map((part) => translation.typeOf(part));
  const room = MAX_PRECISION - scaleOf(type);
  // Flink and Databricks give up places to make room for every whole digit that the types allow.
  const most = room - scaleOf(divisor);
  if (translation.use === 'script' || translation.meanings.of(node)?.kind === 'constant') {
    const digits = Math.min(asDecimal(dividend).precision - scaleOf(dividend), most);
    return { digits, quotientDigits: digits + scaleOf(divisor) };
  }
  // The user's own divisor may have more places than the sample's.
  const digits = translation.isFor('trino') ? room : Math.max(1, Math.min(most, room - WIDE_PLACES));
  return { digits, quotientDigits: Math.max(digits, room - WIDE_PLACES) };
}

/** A wide quotient leaves a product no room for all its places. */
export function reviewProduct(node: Expression & { kind: 'binary' }, translation: Translation): void {
  const type = translation.typeOf(node);
  const isOfQuotient = type.kind === 'decimal' && type.trimmed;
  if (!isOfQuotient || translation.isFor('trino') || translation.meanings.of(node)?.kind === 'constant')
    return;
  const message = `In the query alone, with its wide types, ${translation.title} may keep only 6 places of this product. Multiply before you divide to keep them all.`;
  translation.find('runs', message, node.span);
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
