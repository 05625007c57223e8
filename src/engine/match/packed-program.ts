import type { Instruction, Program } from '../compile/program.ts';
import { labelOf } from './matches.ts';

export const TEST = 0;
export const SPLIT = 1;
export const AT_START = 2;
export const AT_END = 3;
export const OPEN_ITERATION = 4;
export const CLOSE_ITERATION = 5;
export const ACCEPT = 6;

const OPCODES: Record<Instruction['kind'], number> = {
  test: TEST,
  split: SPLIT,
  atStart: AT_START,
  atEnd: AT_END,
  openIteration: OPEN_ITERATION,
  closeIteration: CLOSE_ITERATION,
  accept: ACCEPT,
};

/** A program as flat arrays, indexed by instruction, for the matcher's inner loop. */
export interface PackedProgram {
  readonly opcodes: Uint8Array;
  /** The next or the preferred instruction. */
  readonly nexts: Int32Array;
  /** Where a split goes second, and where an empty iteration leaves its loop. */
  readonly alternatives: Int32Array;
  /** A test's label, or the first of a split's choice numbers. */
  readonly operands: Int32Array;
  readonly choiceCount: number;
}

export function pack({ instructions }: Program): PackedProgram {
  const [nexts, alternatives, operands] = [0, 1, 2].map(() => new Int32Array(instructions.length));
  let choiceCount = 0;
  instructions.forEach((instruction, at) => {
    if ('next' in instruction) nexts[at] = instruction.next;
    if (instruction.kind === 'test') operands[at] = labelOf(instruction.variable, instruction.isExcluded);
    if (instruction.kind === 'closeIteration') alternatives[at] = instruction.ifEmpty;
    if (instruction.kind === 'split') {
      [nexts[at], alternatives[at], operands[at]] = [instruction.prefer, instruction.otherwise, choiceCount];
      // What a split leads to depends on how many of the iterations around it are still empty.
      choiceCount += instruction.loops + 1;
    }
  });
  return {
    opcodes: Uint8Array.from(instructions, ({ kind }) => OPCODES[kind]),
    nexts,
    alternatives,
    operands,
    choiceCount,
  };
}
