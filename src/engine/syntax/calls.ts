import { refuse } from '../errors.ts';
import type { Cursor } from './cursor.ts';
import { parseTypeName } from './literals.ts';
import type { Call, Expression } from './tree.ts';

/** The ways back up the grammar, for what stands inside brackets. */
export interface Inner {
  readonly expression: () => Expression;
  /** Stops before any comparison, and so before IN. */
  readonly value: () => Expression;
}

type Invocation = Pick<Call, 'name' | 'args' | 'isDistinct'>;

export function parseCall(cursor: Cursor, inner: Inner): Expression {
  const { text, span: nameSpan } = cursor.name('a function');
  const name = text.toUpperCase();
  cursor.expect('(');
  if (name === 'CAST' || name === 'TRY_CAST') {
    const operand = inner.expression();
    cursor.expect('AS', 'and a type');
    const type = parseTypeName(cursor);
    cursor.expect(')');
    return { kind: 'cast', operand, type, isTry: name === 'TRY_CAST', span: cursor.spanFrom(nameSpan) };
  }
  const invocation = parseArguments(cursor, inner, name);
  if (!cursor.accept(')')) cursor.fail(`\`,\` or \`)\` to close ${name}`);
  const filter = cursor.accept('FILTER ( WHERE') ? inner.expression() : undefined;
  if (filter) cursor.expect(')', 'to close FILTER');
  if (cursor.at('OVER (')) {
    refuse(
      'UNSUPPORTED',
      'Window functions (OVER) are not supported. In MATCH_RECOGNIZE, PREV and NEXT reach other rows.',
      cursor.spanFrom(nameSpan),
    );
  }
  return { kind: 'call', ...invocation, nameSpan, filter, span: cursor.spanFrom(nameSpan) };
}

/** Brings SQL's wordy forms, such as `SUBSTRING(s FROM 1 FOR 2)`, down to a plain list. */
function parseArguments(cursor: Cursor, inner: Inner, name: string): Invocation {
  if (cursor.at(')')) return { name, args: [] };
  if (name === 'TRIM') return parseTrim(cursor, inner);
  if (name === 'POSITION') {
    const part = inner.value();
    if (!cursor.acceptOneOf('IN', ',')) cursor.fail('`IN`, as in `POSITION(part IN text)`');
    return { name, args: [inner.expression(), part] };
  }
  const isDistinct = cursor.accept('DISTINCT');
  const separators = name === 'EXTRACT' || name === 'SUBSTRING' ? [',', 'FROM', 'FOR'] : [','];
  const args = [inner.expression()];
  while (cursor.acceptOneOf(...separators)) args.push(inner.expression());
  return { name, args, isDistinct };
}

function parseTrim(cursor: Cursor, inner: Inner): Invocation {
  const side = cursor.acceptOneOf('LEADING', 'TRAILING', 'BOTH');
  const name = side === 'LEADING' ? 'LTRIM' : side === 'TRAILING' ? 'RTRIM' : 'TRIM';
  const args = cursor.at('FROM') ? [] : cursor.list(inner.expression);
  return { name, args: cursor.accept('FROM') ? [inner.expression(), ...args] : args };
}
