import { evaluatorOf, type Environment } from '../compile/evaluate.ts';
import { partsOf, type Clause } from '../compile/plan.ts';
import type { Evaluator } from '../values/operation.ts';
import { isPlain } from './blocks.ts';
import type { MatchSoFar } from './match-so-far.ts';
import { patternEnvironment } from './navigation.ts';
import type { Foresight, Shortcuts } from './shortcuts.ts';
import { TRUE, UNDECIDED, compareNumbers, truthOf, type Truth } from './truths.ts';

const NO_VALUES = new Float64Array(0);

/** A variable's condition, ready to run on one matcher's match. */
export class Condition {
  /** The units of work that `evaluate` costs. */
  readonly cost: number;
  readonly isRowLocal: boolean;
  /** A threshold's bound in the current attempt, with NaN for NULL. Valid if `hasBound`. */
  bound = NaN;
  hasBound = false;
  /** How often it was tested, to blame a runaway on. */
  tests = 0;
  private readonly evaluator: Evaluator;
  private readonly truths: Uint8Array | null;
  private readonly values: Float64Array;
  private readonly verdicts: number;
  private readonly boundAt: Evaluator | null;
  /** The latest stretch of rows that were found to fit. */
  private fitFrom = 0;
  private fitTo = 0;

  constructor({ condition }: Clause['variables'][number], environment: Environment, foresight?: Foresight) {
    const threshold = foresight?.threshold;
    this.cost = condition ? partsOf(condition).length : 0;
    this.isRowLocal = foresight?.isRowLocal ?? false;
    this.evaluator = condition ? evaluatorOf(condition, environment) : () => true;
    this.truths = foresight?.truths ?? null;
    this.values = threshold?.values ?? NO_VALUES;
    this.verdicts = threshold?.verdicts ?? 0;
    this.boundAt = threshold ? evaluatorOf(threshold.bound, environment) : null;
  }

  /** Forgets what held only for the last attempt. */
  restart(): void {
    this.hasBound = false;
    this.fitFrom = this.fitTo = 0;
  }

  /** The truth on a row, as far as it can be told without evaluating anything. */
  known(row: number): Truth {
    if (this.hasBound) return compareNumbers(this.verdicts, this.values[row], this.bound);
    return this.truths === null ? UNDECIDED : this.truths[row];
  }

  /** The match must have `row` as its last row, labelled with this variable. */
  evaluate(row: number): Truth {
    if (this.boundAt !== null) {
      const bound = this.boundAt(row);
      this.hasBound = isPlain(bound);
      this.bound = this.hasBound ? ((bound as number | null) ?? NaN) : NaN;
      if (this.hasBound) return this.known(row);
    }
    const truth = truthOf(this.evaluator(row));
    if (this.isRowLocal && this.truths !== null) this.truths[row] = truth;
    return truth;
  }

  /**
   * The first row from `from` up to `to` that is not known to fit. It remembers the stretch, so that
   * runs that overlap do not read it again. That needs outcomes that do not depend on earlier labels.
   */
  fitsUpTo(from: number, to: number): number {
    const isBefore = from < this.fitFrom;
    const row = isBefore ? this.walk(from, Math.min(to, this.fitFrom)) : from;
    if (row < this.fitFrom || row > this.fitTo) {
      this.fitFrom = from;
      return (this.fitTo = isBefore ? row : this.walk(from, to));
    }
    if (isBefore) this.fitFrom = from;
    this.fitTo = this.walk(this.fitTo, to);
    return Math.min(this.fitTo, to);
  }

  /** Call when `evaluate` has found that the row which `fitsUpTo` gave does fit. */
  extendFit(): void {
    this.fitTo++;
  }

  private walk(from: number, to: number): number {
    let row = from;
    while (row < to && this.known(row) === TRUE) row++;
    this.tests += row - from;
    return row;
  }
}

/** One for each variable. */
export function conditionsOf(
  clause: Clause,
  base: Environment,
  match: MatchSoFar,
  shortcuts?: Shortcuts,
): Condition[] {
  const environment = patternEnvironment(clause, base, match);
  return clause.variables.map(
    (variable, index) => new Condition(variable, environment, shortcuts?.foresights[index]),
  );
}
