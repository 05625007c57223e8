import type { Environment } from '../compile/evaluate.ts';
import type { Clause } from '../compile/plan.ts';
import { doubled } from '../values/int-list.ts';
import { withRow } from './blame.ts';
import type { Budget } from './budget.ts';
import { conditionsOf, type Condition } from './condition.ts';
import { FailureBits } from './failure-bits.ts';
import { KeyedFailures, type FailureMemory } from './failure-memory.ts';
import { historyKey, historyOf } from './history.ts';
import { Mapping } from './mapping.ts';
import { NEVER } from './match-so-far.ts';
import { variableOf, type RowRange } from './matches.ts';
import type { Observer } from './observer.ts';
import {
  ACCEPT,
  AT_END,
  AT_START,
  NO_CHOICE,
  OPEN_ITERATION,
  RUN,
  SPLIT,
  TEST,
  pack,
  type PackedProgram,
} from './packed-program.ts';
import { OUT_OF_FUEL, Run } from './run.ts';
import type { Shortcuts } from './shortcuts.ts';
import { TimeLimit } from './time-limit.ts';
import { OUTCOMES, TRUE, UNDECIDED } from './truths.ts';

export interface MatcherSetup {
  readonly clause: Clause;
  /** Its rows are partitioned and sorted. */
  readonly environment: Environment;
  readonly longestPartition: number;
  readonly budget: Budget;
  readonly observer?: Observer;
  /** Not for an observed run, since they hide steps. */
  readonly shortcuts?: Shortcuts;
}

/**
 * A frame of the stack is a split whose second way is still to try, a row, and a count of empty iterations.
 * A frame with `~instruction` in place of a split goes on at that instruction, as at the start or after a pause.
 * A run has one frame for all the rows at which it may still end: the run, the highest and the lowest.
 */
const FRAME_SIZE = 3;
const LARGEST_STACK = FRAME_SIZE * 2 ** 25;
const FAILED = -1;
/** Each run costs a little on every attempt, so a pattern with more goes without. */
const MOST_RUNS = 64;

/** Finds the preferred match at one start row, depth first, as the standard defines it. */
export class Backtracker {
  /** The attempt in progress, and the match once there is one. */
  readonly mapping: Mapping;
  /** By variable. */
  readonly conditions: readonly Condition[];
  readonly memory: FailureMemory;
  private readonly setup: MatcherSetup;
  private readonly program: PackedProgram;
  private readonly runs: readonly Run[];
  /** The conditions whose outcomes hold for one attempt at most. */
  private readonly passing: readonly Condition[];
  /** Whether what fails in one attempt would fail in the next. */
  private readonly sharesFailures: boolean;
  private readonly timeLimit?: TimeLimit;
  /** The first row that the attempt may not take. */
  private limit = 0;
  /** The choices that are still to try, with the next on top. */
  private stack: Int32Array = new Int32Array(FRAME_SIZE * 64);
  private top = 0;
  /** Rows before this one may hold marks of a path that matched or was left unfinished, which are no failures. */
  private failuresFrom = 0;

  constructor(setup: MatcherSetup) {
    const { clause, environment, longestPartition, budget, shortcuts } = setup;
    const { repetitions } = clause.program;
    const history = historyOf(clause, shortcuts?.opening);
    const asRuns = shortcuts && history !== 'labels' && repetitions.length <= MOST_RUNS ? repetitions : [];
    const mapping = (this.mapping = new Mapping(longestPartition, budget));
    const conditions = (this.conditions = conditionsOf(setup, mapping));
    const { choiceCount } = (this.program = pack(clause.program, shortcuts && asRuns));
    const memory = (this.memory =
      history === 'labels'
        ? new KeyedFailures(historyKey(clause, mapping), choiceCount, budget)
        : new FailureBits(choiceCount, longestPartition, budget));
    this.runs = asRuns.map((repetition, choice) => {
      const next = clause.program.instructions[repetition.exit];
      const follower = next.kind === 'test' ? conditions[next.variable] : null;
      const condition = conditions[repetition.variable];
      return new Run(repetition, { mapping, memory, budget, condition, follower, choice });
    });
    this.setup = setup;
    this.passing = shortcuts ? conditions.filter(({ isRowLocal }) => !isRowLocal) : [];
    this.sharesFailures = history === 'none';
    this.timeLimit = clause.within && new TimeLimit(clause, environment);
  }

  /** Sets up an attempt for `advance` to carry out. */
  begin(partition: RowRange, start: number, matchNumber: number): void {
    const { mapping, runs, passing } = this;
    const followsOn = this.sharesFailures && partition === mapping.partition && start > mapping.start;
    const keepFrom = followsOn ? Math.max(start, this.failuresFrom) : NEVER;
    this.memory.restart(start, keepFrom);
    for (let index = 0; index < runs.length; index++) runs[index].forgetBefore(keepFrom);
    for (let index = 0; index < passing.length; index++) passing[index].restart();
    this.setup.budget.fuel -= (runs.length + passing.length) >> 2;
    this.failuresFrom = NEVER;
    mapping.begin(partition, start, matchNumber);
    this.limit = this.timeLimit ? this.timeLimit.endFor(partition, start) : partition.to;
    this.top = 0;
    this.push(~this.setup.clause.program.entry, start, 0);
    this.setup.observer?.attempt(start);
  }

  /** Call before using `mapping` for something else. The next attempt then relies on no earlier one. */
  abandon(): void {
    this.failuresFrom = NEVER;
  }

  /** Goes on until the attempt is decided or the budget's fuel is gone. */
  advance(): 'matched' | 'failed' | 'paused' | 'overflowed' {
    try {
      return this.interpret();
    } catch (error) {
      const { partition, end } = this.mapping;
      throw withRow(error, this.setup, {
        partition,
        row: end - 1,
        variable: this.mapping.variableAt(end - 1),
      });
    }
  }

  private interpret(): ReturnType<Backtracker['advance']> {
    const { opcodes, nexts, alternatives, operands } = this.program;
    const { budget, observer } = this.setup;
    const { partition } = this.mapping;
    while (this.top > 0) {
      this.top -= FRAME_SIZE;
      let at = this.stack[this.top];
      let row = this.stack[this.top + 1];
      // How many of the innermost open iterations have taken no row yet.
      let emptyIterations = this.stack[this.top + 2];
      if (at < 0) at = ~at;
      else if (opcodes[at] === RUN) {
        row = this.endRun(at, row, this.stack[this.top + 2]);
        at = row === FAILED ? FAILED : nexts[at];
        emptyIterations = 0;
      } else {
        observer?.backtrack(at, row);
        at = alternatives[at];
      }

      while (at !== FAILED) {
        if (--budget.fuel < 0) {
          this.push(~at, row, emptyIterations);
          return this.top > LARGEST_STACK ? 'overflowed' : 'paused';
        }
        const opcode = opcodes[at];
        let next = nexts[at];
        if (opcode === TEST) {
          if (!this.test(at, row, operands[at])) break;
          row++;
          emptyIterations = 0;
        } else if (opcode === RUN) {
          const run = this.runs[operands[at]];
          const end = run.take(row, this.limit);
          if (end === OUT_OF_FUEL) continue;
          if (end > row || run.min > 0) {
            if (run.min === 0) this.push(~next, row, emptyIterations);
            row = this.endRun(at, end, row + Math.max(1, run.min));
            if (row === FAILED) break;
            emptyIterations = 0;
          }
        } else if (opcode === SPLIT) {
          const choice = operands[at];
          if (choice !== NO_CHOICE && this.memory.revisits(choice + emptyIterations, row)) next = FAILED;
          else this.push(at, row, emptyIterations);
        } else if (opcode === ACCEPT) {
          this.mapping.cutAt(row);
          this.failuresFrom = row + 1;
          return 'matched';
        } else if (opcode === AT_START || opcode === AT_END) {
          if (row !== (opcode === AT_START ? partition.from : partition.to)) next = FAILED;
        } else if (opcode === OPEN_ITERATION) {
          emptyIterations++;
        } else if (emptyIterations > 0) {
          emptyIterations--;
          next = alternatives[at];
        }
        if (next === FAILED) observer?.deadEnd(at, row);
        at = next;
      }
    }
    this.failuresFrom = 0;
    return 'failed';
  }

  /** The latest `most` choices that are still to try, the next one first. For an observer to call. */
  openChoices(most: number): { split: number; row: number }[] {
    return Array.from({ length: Math.min(most, this.openChoiceCount) }, (_, index) => {
      const frame = this.top - (index + 1) * FRAME_SIZE;
      return { split: this.stack[frame], row: this.stack[frame + 1] };
    });
  }

  get openChoiceCount(): number {
    return this.top / FRAME_SIZE;
  }

  private test(at: number, row: number, label: number): boolean {
    const { budget, observer } = this.setup;
    if (row >= this.limit) {
      observer?.test(at, row, row === this.mapping.partition.to ? 'noRow' : 'outsideWithin');
      return false;
    }
    const condition = this.conditions[variableOf(label)];
    condition.tests++;
    let truth = condition.known(row);
    // The row counts as the variable while it is tested.
    if (truth === TRUE || truth === UNDECIDED) this.mapping.assign(row, label);
    if (truth === UNDECIDED) {
      budget.fuel -= condition.cost;
      truth = condition.evaluate(row);
    } else budget.fuel--;
    observer?.test(at, row, OUTCOMES[truth]);
    return truth === TRUE;
  }

  /** Gives the row at which the run at `at` ends next, and leaves the earlier ones open. */
  private endRun(at: number, highest: number, lowest: number): number {
    if (highest < lowest) return FAILED;
    const end = this.runs[this.program.operands[at]].nextEnd(highest, lowest, this.limit);
    if (end > lowest) this.push(at, end - 1, lowest);
    return end < lowest ? FAILED : end;
  }

  private push(instruction: number, row: number, emptyIterations: number): void {
    if (this.top === this.stack.length) this.stack = doubled(this.stack);
    this.stack[this.top] = instruction;
    this.stack[this.top + 1] = row;
    this.stack[this.top + 2] = emptyIterations;
    this.top += FRAME_SIZE;
  }
}
