import { parse } from '../parse.ts';
import { layOut } from './format-layout.ts';
import { piecesOf } from './format-pieces.ts';

/** Lays a script out, with its keywords in capitals and all its comments. Undefined if it cannot be read. */
export function format(sql: string): string | undefined {
  const { statements, errors } = parse(sql);
  if (errors.length > 0) return undefined;
  const text = layOut(piecesOf(sql, statements));
  return text && `${text}\n`;
}
