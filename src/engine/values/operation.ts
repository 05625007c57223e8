import { locate } from '../errors.ts';
import type { Span } from '../span.ts';
import type { SqlType, Value } from './types.ts';

/** An expression ready to run: gives its value on a row. */
export type Evaluator = (row: number) => Value;

/** What is known about an argument before any row is read. */
export interface Operand {
  readonly type: SqlType;
  /** Present if the argument is a constant. */
  readonly value?: Value;
}

/** An operator or function, once the types of its arguments are known. */
export interface Operation {
  readonly type: SqlType;
  /** The types that the arguments must be converted to first. A gap leaves that argument alone. */
  readonly takes?: readonly (SqlType | undefined)[];
  /** Whether it reads the machine's clock, and so is never a constant. */
  readonly isClock?: boolean;
  readonly build: (args: readonly Evaluator[], span: Span) => Evaluator;
}

/** The usual kind of operation: NULL if any argument is NULL, otherwise `compute` of the arguments. */
export function strict(
  type: SqlType,
  compute: (...args: never[]) => Value,
  takes?: Operation['takes'],
): Operation {
  const apply = compute as (...args: Value[]) => Value;
  const build = (args: readonly Evaluator[], span: Span): Evaluator => {
    const [first, second] = args;
    // Two arguments is the common case, and spares an array on each row.
    const evaluate: Evaluator =
      args.length === 2
        ? (row) => {
            const a = first(row);
            const b = second(row);
            return a === null || b === null ? null : apply(a, b);
          }
        : (row) => {
            const values = args.map((arg) => arg(row));
            return values.includes(null) ? null : apply(...values);
          };
    return (row) => {
      try {
        return evaluate(row);
      } catch (error) {
        throw locate(error, 'runtime', span);
      }
    };
  };
  return { type, takes, build };
}
