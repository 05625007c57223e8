import { ValueError } from '../errors.ts';
import type { Operand } from './operation.ts';
import {
  NULL_TYPE,
  commonType,
  isExact,
  isMoment,
  typeName,
  decimal,
  TIMESTAMP,
  type SqlType,
} from './types.ts';
import { parseScaled } from './exact.ts';

function isTextLiteral(operand: Operand): boolean {
  return operand.type.kind === 'text' && typeof operand.value === 'string';
}

/**
 * The one type that all the operands can take. A text literal yields to the others, so that
 * `day = '2024-03-01'` works. `role` completes the error: "… cannot be compared".
 */
export function unify(operands: readonly Operand[], role: string): SqlType {
  let type = NULL_TYPE;
  for (const operand of operands.filter((operand) => !isTextLiteral(operand))) {
    type =
      commonType(type, operand.type) ??
      textAsMoment(type, operand.type, role) ??
      mismatch(type, operand.type, role);
  }
  for (const literal of operands.filter(isTextLiteral)) {
    type = type.kind === 'null' ? literal.type : widenFor(literal.value as string, type);
  }
  return type;
}

/** Even text that is no literal can be compared with a time, since data written as SQL often leaves dates as text. */
function textAsMoment(a: SqlType, b: SqlType, role: string): SqlType | null {
  return role === 'compared' && [a, b].some(isMoment) && [a, b].some(({ kind }) => kind === 'text')
    ? TIMESTAMP
    : null;
}

/** Makes room for the literal, so that `qty = '1.5'` is not rounded into a match. */
function widenFor(text: string, type: SqlType): SqlType {
  if (isMoment(type) && text.includes(':')) return TIMESTAMP;
  const scale = isExact(type) ? parseScaled(text.trim())?.scale : 0;
  return scale ? commonType(type, decimal(text.length, scale))! : type;
}

function mismatch(a: SqlType, b: SqlType, role: string): never {
  const advice = 'Use CAST on one side, or change the type of the column.';
  throw new ValueError('TYPE_MISMATCH', `${typeName(a)} and ${typeName(b)} cannot be ${role}. ${advice}`);
}
