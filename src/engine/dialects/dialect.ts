import type { Remark } from '../errors.ts';
import type { MatchClause, Name, SkipTarget, Source, Statement } from '../syntax/tree.ts';
import type { ArithmeticOperator } from '../values/arithmetic.ts';
import type { Conversion } from '../values/casts.ts';
import type { ComparisonOperator } from '../values/comparisons.ts';
import type { FunctionRegistry } from '../values/functions/registry.ts';
import type { Operand, Operation } from '../values/operation.ts';
import type { SqlType } from '../values/types.ts';
import type { DialectNaming } from './names.ts';

/** A tree with the text that it came from, since some products mind how a thing is spelled. */
export interface Script {
  readonly sql: string;
  readonly statements: readonly Statement[];
}

/** All that differs between products. The compiler asks this value, and never which dialect it has. */
export interface Dialect extends DialectNaming {
  /** Everything that the product refuses and that the tree alone shows. Names and types are the compiler's. */
  readonly objections: (script: Script) => Remark[];
  /** Everything that the product accepts with a meaning that its reader would not expect. */
  readonly cautions: (script: Script) => Remark[];
  /** A clause with no objections, reworded so that the standard's rules give it the product's meaning. */
  readonly interpret: (clause: MatchClause, input: Source) => MatchClause;

  /** Whether tables are streams, which have a watermark and are matched without backtracking. */
  readonly isStreaming: boolean;
  /** The forms of AFTER MATCH SKIP that it accepts. */
  readonly skips: readonly SkipTarget<Name>['to'][];
  /** What AFTER MATCH SKIP is when the query does not say. */
  readonly defaultSkip: 'pastLastRow' | 'nextRow';
  readonly hasEmptyMatches: boolean;
  /** Whether a negative offset passes the compiler, and fails when it is first used. */
  readonly checksOffsetsLate: boolean;
  /** For the names of tables and columns. */
  readonly isCaseSensitive: boolean;
  /** Whether it takes the habits of Oracle, Snowflake and BigQuery: DUAL, ROWNUM, a DATE that holds a time… */
  readonly takesVendorHabits: boolean;
  /** Whether NULL sorts below every value. Otherwise it comes last in either direction. */
  readonly isNullLowest: boolean;

  readonly functions: FunctionRegistry;
  /** What to write in place of a function of the standard dialect that it lacks. */
  readonly substitutes: Readonly<Record<string, string>>;
  readonly typeNamed: (name: string, sizes: readonly number[]) => SqlType;
  /** What CAST does, or null if there is no such cast. */
  readonly cast: (from: SqlType, to: SqlType) => Conversion | null;
  readonly arithmetic: (operator: ArithmeticOperator, left: Operand, right: Operand) => Operation;
  readonly comparison: (operator: ComparisonOperator, left: Operand, right: Operand) => Operation;
  readonly concatenation: (operands: readonly Operand[]) => Operation;
}
