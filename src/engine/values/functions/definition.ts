import type { Operand, Operation } from '../operation.ts';
import type { SqlType, Value } from '../types.ts';

/**
 * What an argument may be. The compiler checks this, and converts the argument where the name is a type.
 * A `unit` is a constant word such as `minute`, bare or quoted. A `moment` is a DATE or a TIMESTAMP.
 */
export type Parameter = 'any' | 'boolean' | 'number' | 'integer' | 'double' | 'text' | 'moment' | 'unit';

export interface Signature {
  /** Upper case. The first is the usual one. */
  readonly names: readonly string[];
  /** The arguments as a manual would write them: `text, from [, length]`. */
  readonly usage: string;
  readonly summary: string;
  readonly parameters: readonly Parameter[];
  /** How many of the last parameters may be left out. */
  readonly optional?: number;
  /** Whether the last parameter may be given any number of times. */
  readonly repeats?: boolean;
}

export interface ScalarFunction extends Signature {
  readonly bind: (args: readonly Operand[]) => Operation;
}

/**
 * An aggregate as a fold over values. States are never changed in place, so a matcher that
 * backtracks can keep one for each row and go back to any of them.
 */
export interface Fold {
  readonly type: SqlType;
  /** `state` is null before the first value. `extra` is the second argument, if there is one. */
  readonly step: (state: Value, value: Value, extra: Value) => Value;
  /** `count` is the number of values that were folded. */
  readonly finish: (state: Value, count: number) => Value;
  readonly keepsNulls?: boolean;
}

export interface AggregateFunction extends Signature {
  readonly fold: (args: readonly Operand[]) => Fold;
  /** For a product that works the aggregate out in another way inside MATCH_RECOGNIZE. */
  readonly foldInClause?: (args: readonly Operand[]) => Fold;
}

export type SqlFunction = ScalarFunction | AggregateFunction;
