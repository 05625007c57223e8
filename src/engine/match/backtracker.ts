import type { Environment } from '../compile/evaluate.ts';
import type { Clause } from '../compile/plan.ts';
import type { Evaluator } from '../values/operation.ts';
import type { Budget } from './budget.ts';
import { failureMemory, type FailureMemory } from './failure-memory.ts';
import { Mapping } from './mapping.ts';
import { variableOf, type RowRange } from './matches.ts';
import { conditionsOf } from './navigation.ts';
import type { Observer, TestOutcome } from './observer.ts';
import {
  ACCEPT,
  AT_END,
  AT_START,
  OPEN_ITERATION,
  SPLIT,
  TEST,
  pack,
  type PackedProgram,
} from './packed-program.ts';
import { TimeLimit } from './time-limit.ts';

export interface MatcherSetup {
  readonly clause: Clause;
  /** Its rows are partitioned and sorted. */
  readonly environment: Environment;
  readonly longestPartition: number;
  readonly budget: Budget;
  readonly observer?: Observer;
}

/**
 * A frame of the stack is a split whose second way is still to try, a row, and a count of empty iterations.
 * Where an attempt starts or has paused, the top frame has `~instruction` in place of a split.
 */
const FRAME_SIZE = 3;
const LARGEST_STACK = FRAME_SIZE * 2 ** 25;
const FAILED = -1;

/** Finds the preferred match at one start row, depth first, as the standard defines it. */
export class Backtracker {
  /** The attempt in progress, and the match once there is one. */
  readonly mapping: Mapping;
  /** How many times each variable was tested. */
  readonly tests: Float64Array;
  private readonly setup: MatcherSetup;
  private readonly program: PackedProgram;
  private readonly conditions: readonly Evaluator[];
  private readonly costs: readonly number[];
  private readonly memory: FailureMemory;
  private readonly timeLimit?: TimeLimit;
  /** The choices that are still to try, with the next on top. */
  private stack = new Int32Array(FRAME_SIZE * 64);
  private top = 0;
  /** Rows before this one may hold marks of a path that matched or was left unfinished, which are no failures. */
  private failuresFrom = 0;

  constructor(setup: MatcherSetup) {
    const { clause, environment, longestPartition, budget } = setup;
    this.setup = setup;
    this.mapping = new Mapping(longestPartition);
    this.program = pack(clause.program);
    ({ conditions: this.conditions, costs: this.costs } = conditionsOf(clause, environment, this.mapping));
    this.tests = new Float64Array(clause.variables.length);
    this.memory = failureMemory(clause, this.program.choiceCount, this.mapping, budget);
    this.timeLimit = clause.within && new TimeLimit(clause, environment);
  }

  /** Sets up an attempt for `advance` to carry out. */
  begin(partition: RowRange, start: number, matchNumber: number): void {
    const followsOn = partition === this.mapping.partition && start > this.mapping.start;
    this.memory.restart(start, followsOn ? Math.max(start, this.failuresFrom) : Infinity);
    this.failuresFrom = Infinity;
    this.mapping.begin(partition, start, matchNumber);
    this.timeLimit?.begin(start);
    this.top = 0;
    this.push(~this.setup.clause.program.entry, start, 0);
    this.setup.observer?.attempt(start);
  }

  /** Goes on until the attempt is decided or the budget's fuel is gone. */
  advance(): 'matched' | 'failed' | 'paused' | 'overflowed' {
    const { opcodes, nexts, alternatives, operands } = this.program;
    const { budget, observer } = this.setup;
    const { partition } = this.mapping;
    while (this.top > 0) {
      this.top -= FRAME_SIZE;
      const split = this.stack[this.top];
      let at = split < 0 ? ~split : alternatives[split];
      let row = this.stack[this.top + 1];
      // How many of the innermost open iterations have taken no row yet.
      let emptyIterations = this.stack[this.top + 2];
      if (split >= 0) observer?.backtrack(split, row);

      while (at !== FAILED) {
        if (--budget.fuel < 0) {
          this.push(~at, row, emptyIterations);
          return this.top > LARGEST_STACK ? 'overflowed' : 'paused';
        }
        const opcode = opcodes[at];
        let next = nexts[at];
        if (opcode === TEST) {
          const outcome = this.test(row, operands[at]);
          observer?.test(at, row, outcome);
          if (outcome !== true) next = FAILED;
          row++;
          emptyIterations = 0;
        } else if (opcode === SPLIT) {
          if (this.memory.revisits(operands[at] + emptyIterations, row)) next = FAILED;
          else this.push(at, row, emptyIterations);
        } else if (opcode === ACCEPT) {
          this.mapping.end = row;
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
        if (next === FAILED && opcode !== TEST) observer?.deadEnd(at, row);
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

  private test(row: number, label: number): TestOutcome {
    if (row === this.mapping.partition.to) return 'noRow';
    if (this.timeLimit && !this.timeLimit.admits(row)) return 'outsideWithin';
    const variable = variableOf(label);
    // The row counts as the variable while it is tested.
    this.mapping.assign(row, label);
    this.tests[variable]++;
    this.setup.budget.fuel -= this.costs[variable];
    return this.conditions[variable](row) as boolean | null;
  }

  private push(instruction: number, row: number, emptyIterations: number): void {
    if (this.top === this.stack.length) {
      const larger = new Int32Array(this.top * 2);
      larger.set(this.stack);
      this.stack = larger;
    }
    this.stack[this.top] = instruction;
    this.stack[this.top + 1] = row;
    this.stack[this.top + 2] = emptyIterations;
    this.top += FRAME_SIZE;
  }
}
