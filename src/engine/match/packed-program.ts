import { successorsOf, type Instruction, type Program, type Repetition } from '../compile/program.ts';
import { labelOf } from './matches.ts';

export const TEST = 0;
export const SPLIT = 1;
export const AT_START = 2;
export const AT_END = 3;
export const OPEN_ITERATION = 4;
const CLOSE_ITERATION = 5;
export const ACCEPT = 6;
/** Stands for all the instructions of a repetition. */
export const RUN = 7;

/** The choice number of a split that the failure memory need not hear of. */
export const NO_CHOICE = -1;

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
  /** A test's label, the first of a split's choice numbers, or a run's index, which is also its choice number. */
  readonly operands: Int32Array;
  readonly choiceCount: number;
}

/** Without `runs`, this is the plain program. With them, even none, it takes shortcuts that an observer would notice. */
export function pack(program: Program, runs?: readonly Repetition[]): PackedProgram {
  const { instructions } = program;
  const opcodes = Uint8Array.from(instructions, ({ kind }) => OPCODES[kind]);
  const [nexts, alternatives, operands] = [0, 1, 2].map(() => new Int32Array(instructions.length));
  const needsMemory = runs && meetingPoints(program, runs);
  let choiceCount = runs?.length ?? 0;
  instructions.forEach((instruction, at) => {
    [nexts[at] = 0, alternatives[at] = 0] = successorsOf(instruction);
    if (instruction.kind === 'test') operands[at] = labelOf(instruction.variable, instruction.isExcluded);
    if (instruction.kind !== 'split') return;
    operands[at] = needsMemory && !needsMemory.has(at) ? NO_CHOICE : choiceCount;
    // What a split leads to depends on how many of the iterations around it are still empty.
    if (operands[at] !== NO_CHOICE) choiceCount += instruction.loops + 1;
  });
  runs?.forEach(
    ({ entry, exit }, index) => ([opcodes[entry], nexts[entry], operands[entry]] = [RUN, exit, index]),
  );
  return { opcodes, nexts, alternatives, operands, choiceCount };
}

/**
 * Where two paths can first be seen to have met. That leaves out what only one split leads to, since a path
 * that repeats itself has been stopped there, and the inside of a run.
 */
function meetingPoints({ instructions, entry }: Program, runs: readonly Repetition[]): Set<number> {
  const exits = new Map(runs.map((run) => [run.entry, run.exit]));
  const points = new Set([entry]);
  const reached = new Set([entry]);
  for (const at of reached) {
    const exit = exits.get(at);
    const isSplit = exit === undefined && instructions[at].kind === 'split';
    for (const next of exit === undefined ? successorsOf(instructions[at]) : [exit]) {
      if (!isSplit || reached.has(next)) points.add(next);
      reached.add(next);
    }
  }
  return points;
}
