import { ENDS_AN_ITEM, isUnitWord } from './keywords.ts';
import { MAX_PRECISION } from '../values/types.ts';
import type { Cursor } from './cursor.ts';
import { unquote } from './tokens.ts';
import type { Expression, IntervalLiteral, TypeName } from './tree.ts';

export function parseLiteral(cursor: Cursor): Expression | undefined {
  const first = cursor.peek();
  const second = cursor.peek(1);
  if (second.from === first.to) {
    // A suffix would otherwise be read as an alias.
    if (
      first.kind === 'number' &&
      second.kind === 'word' &&
      cursor.atName(1) &&
      !ENDS_AN_ITEM.has(second.key)
    )
      cursor.unsupported('A number with a suffix, such as `10L`,', 'Use CAST, or AS before a name.');
    if (second.kind === 'string' && /^(N?Q|[BENRX])$/.test(first.key))
      cursor.unsupported("Text with a prefix, such as `q'[…]'`,", 'Use plain quotes.');
  }
  if (first.kind === 'number' || first.kind === 'string') {
    return { kind: first.kind, text: unquote(cursor.next()), span: cursor.spanFrom(first) };
  }
  const truth = cursor.acceptOneOf('NULL', 'TRUE', 'FALSE');
  if (truth)
    return { kind: 'truth', value: truth === 'NULL' ? null : truth === 'TRUE', span: cursor.spanFrom(first) };
  if (atInterval(cursor)) return parseInterval(cursor);
  if (
    !['DATE', 'TIME', 'TIMESTAMP', 'TIMESTAMP_NTZ', 'DATETIME'].includes(first.key) ||
    second.kind !== 'string'
  )
    return undefined;
  const type = parseTypeName(cursor);
  return { kind: 'typedLiteral', type, text: unquote(cursor.next()), span: cursor.spanFrom(first) };
}

/** A column may be called `interval`, so `interval - 1` is a literal only if a unit follows. */
function atInterval(cursor: Cursor): boolean {
  if (!cursor.at('INTERVAL')) return false;
  const isSigned = cursor.at('-', 1) || cursor.at('+', 1);
  const { kind } = cursor.peek(isSigned ? 2 : 1);
  return kind === 'string' || (kind === 'number' && (!isSigned || isUnitWord(cursor.peek(3).key)));
}

function parseInterval(cursor: Cursor): IntervalLiteral {
  const first = cursor.next();
  const sign = cursor.acceptOneOf('+', '-') === '-' ? '-' : '';
  const text = sign + unquote(cursor.next());
  const units: string[] = [];
  let precision: number | undefined;
  if (!/[a-z]{2}/i.test(text)) {
    units.push(parseUnit(cursor));
    [precision] = parseSizes(cursor);
    if (cursor.accept('TO')) {
      units.push(parseUnit(cursor));
      parseSizes(cursor);
    }
  }
  return { kind: 'interval', text, units, precision, span: cursor.spanFrom(first) };
}

function parseUnit(cursor: Cursor): string {
  if (!isUnitWord(cursor.peek().key)) cursor.fail('a unit such as SECOND, MINUTE, HOUR or DAY');
  return cursor.next().key;
}

function parseSizes(cursor: Cursor): number[] {
  if (!cursor.at('(')) return [];
  return cursor.bracketedList(() => {
    const size = cursor.accept('*') ? MAX_PRECISION : cursor.wholeNumber('a size');
    cursor.acceptOneOf('CHAR', 'BYTE');
    return size;
  });
}

export function parseTypeName(cursor: Cursor): TypeName {
  const { text: name, span } = cursor.name('a type such as INTEGER, VARCHAR or TIMESTAMP');
  cursor.acceptOneOf('PRECISION', 'VARYING');
  const sizes = parseSizes(cursor);
  cursor.acceptOneOf('WITHOUT TIME ZONE', 'WITH LOCAL TIME ZONE', 'WITH TIME ZONE');
  return { name, sizes, span: cursor.spanFrom(span) };
}
