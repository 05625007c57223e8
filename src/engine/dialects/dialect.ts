import type { Name } from '../syntax/tree.ts';
import type { ArithmeticOperator } from '../values/arithmetic.ts';
import type { FunctionRegistry } from '../values/functions/registry.ts';
import type { Operand, Operation } from '../values/operation.ts';

/** All that differs between products. The compiler asks this value, and never which dialect it has. */
export interface Dialect {
  readonly name: string;
  /** What AFTER MATCH SKIP is when the query does not say. */
  readonly defaultSkip: 'pastLastRow' | 'nextRow';
  /** The name by which a pattern variable is known, and which CLASSIFIER gives. */
  readonly variableName: (name: Pick<Name, 'text' | 'isQuoted'>) => string;
  readonly functions: FunctionRegistry;
  readonly arithmetic: (operator: ArithmeticOperator, left: Operand, right: Operand) => Operation;
}
