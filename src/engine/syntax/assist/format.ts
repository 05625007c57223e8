import { parse } from '../parse.ts';
import { withoutPrompts } from '../prompts.ts';
import { layOut } from './format-layout.ts';
import { piecesOf } from './format-pieces.ts';

/** Lays a script out, with its keywords in capitals and all its comments. Undefined if it cannot be done. */
export function format(sql: string): string | undefined {
  const { statements, errors } = parse(sql);
  if (errors.length > 0) return undefined;
  const text = layOut(piecesOf(withoutPrompts(sql), statements));
  // Some scripts lean on their line breaks, and a changed meaning is worse than no layout.
  const again = parse(text);
  if (again.errors.length > 0 || !isSameTree(again.statements, statements)) return undefined;
  return text && `${text}\n`;
}

/** Places and the case of keywords aside. It keeps its own stack, since a long sum is a deep tree. */
function isSameTree(first: unknown, second: unknown): boolean {
  const pending = [[first, second]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [a, b] = pair;
    if (!(a instanceof Object && b instanceof Object)) {
      if (JSON.stringify(a)?.toUpperCase() !== JSON.stringify(b)?.toUpperCase()) return false;
    } else if (!('from' in a && 'to' in a)) {
      const [own, other] = [Object.values(a), Object.values(b)];
      if (own.length !== other.length) return false;
      own.forEach((value, at) => pending.push([value, other[at]]));
    }
  }
  return true;
}
