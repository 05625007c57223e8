import { fetchColumns, type Environment } from '../compile/evaluate.ts';
import { partsOf, type Clause, type Expr } from '../compile/plan.ts';
import type { Work } from '../work.ts';
import { numberBlock, truthBlock, type BlockSetting, type NumberBlock } from './blocks.ts';
import { findGuide, type Guide } from './guide.ts';
import { readsHistory } from './history.ts';
import { Mapping } from './mapping.ts';
import { patternEnvironment } from './navigation.ts';
import { Opening } from './opening.ts';
import type { ThresholdPlan } from './threshold.ts';
import { TRUE } from './truths.ts';

/** What is known of a variable's condition before matching begins. */
export interface Foresight {
  /** A truth for each row, which may be undecided. */
  readonly truths?: Uint8Array;
  /** Whether it reads only the row and its neighbours, so that an outcome holds for every attempt. */
  readonly isRowLocal: boolean;
  readonly threshold?: ThresholdPlan;
}

/** What lets an unobserved matcher skip steps. All the searches of one clause run share it. */
export interface Shortcuts {
  /** By variable. */
  readonly foresights: readonly Foresight[];
  readonly opening: Opening;
  readonly guide?: Guide;
}

const BLOCK_LENGTH = 4096;
/** A larger condition is left to the usual evaluator, as are the variables that come after the bytes run out. */
const MOST_PARTS = 200;
const MOST_BYTES = 2 ** 27;

export function* findShortcuts(clause: Clause, base: Environment, bounds: Int32Array): Work<Shortcuts> {
  const { rowCount } = base.rows;
  const conditions = clause.variables.flatMap(({ condition }) => condition ?? []);
  yield* fetchColumns(conditions, base.rows, { stage: 'sorting', fraction: 1 });
  const environment = patternEnvironment(clause, base, new Mapping(0));
  const setting = { environment, bounds, blockLength: Math.min(BLOCK_LENGTH, rowCount) };
  const opening = new Opening(clause.program);
  const foresights: Foresight[] = [];
  let bytes = 0;
  for (const [variable, { condition }] of clause.variables.entries()) {
    const parts = condition ? partsOf(condition) : [];
    const isRowLocal = !parts.some(readsHistory);
    if (bytes > MOST_BYTES || parts.length > MOST_PARTS) {
      foresights.push({ isRowLocal });
      continue;
    }
    const mayHaveThreshold = condition && !isRowLocal && !opening.tests(variable);
    const threshold = mayHaveThreshold ? yield* thresholdOf(condition, opening, setting) : undefined;
    const truths = threshold ? undefined : yield* truthsOf(condition, setting);
    foresights.push({ truths, isRowLocal, threshold });
    bytes += (truths ?? threshold!.values).byteLength;
  }
  const allTruths = foresights.map(({ truths }) => truths);
  return {
    foresights,
    opening,
    guide: clause.stream ? undefined : yield* findGuide(clause, allTruths, bounds),
  };
}

function* forEachBlock(rowCount: number, visit: (from: number, to: number) => void): Work<void> {
  for (let from = 0; from < rowCount; from += BLOCK_LENGTH) {
    if (from > 0) yield { stage: 'matching', fraction: 0 };
    visit(from, Math.min(rowCount, from + BLOCK_LENGTH));
  }
}

function* truthsOf(condition: Expr | undefined, setting: BlockSetting): Work<Uint8Array> {
  const truths = new Uint8Array(setting.environment.rows.rowCount);
  if (!condition) return truths.fill(TRUE);
  const decide = truthBlock(condition, setting);
  yield* forEachBlock(truths.length, (from, to) => decide(from, truths.subarray(from, to)));
  return truths;
}

function* thresholdOf(
  condition: Expr,
  opening: Opening,
  setting: BlockSetting,
): Work<ThresholdPlan | undefined> {
  if (condition.kind !== 'call' || condition.operation.form?.kind !== 'comparison') return undefined;
  const isMirrored = opening.fixes(condition.args[0]);
  const [value, bound] = isMirrored ? condition.args.toReversed() : condition.args;
  const read = opening.fixes(bound) && numberBlock(value, setting);
  const values = read && (yield* wholeColumn(value, read, setting));
  return values ? { values, bound, isMirrored, operator: condition.operation.form.operator } : undefined;
}

function* wholeColumn(
  expr: Expr,
  read: NumberBlock,
  { environment }: BlockSetting,
): Work<Float64Array | null> {
  const { rowCount } = environment.rows;
  if (expr.kind === 'navigation' && expr.shift === 0 && expr.argument.kind === 'column')
    return read(0, rowCount);
  let values: Float64Array | null = new Float64Array(rowCount);
  yield* forEachBlock(rowCount, (from, to) => {
    const block = values && read(from, to);
    if (block) values!.set(block.subarray(0, to - from), from);
    else values = null;
  });
  return values;
}
