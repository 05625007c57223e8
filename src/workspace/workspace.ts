import type { DialectName } from '../engine/dialects/registry.ts';
import type { Comparison } from '../explain/compare/comparison.ts';
import type { PartitionChoice } from '../explain/scene.ts';
import type { StepPosition } from '../explain/steps/position.ts';
import type { ReadOptions } from '../formats/read.ts';

export interface WorkspaceTable {
  readonly id: number;
  readonly name: string;
  /** As pasted or typed, whether or not it can be read. */
  readonly text: string;
  /** What the user has settled about how to read it. */
  readonly options: ReadOptions;
}

export const VIEWS = ['matches', 'step', 'compare', 'stream'] as const;

export type View = (typeof VIEWS)[number];

/** The user's document. Everything that the page shows is derived from it. */
export interface Workspace {
  readonly query: string;
  /** At least one, which may be blank. */
  readonly tables: readonly WorkspaceTable[];
  readonly dialect: DialectName;
  /** Flink's watermark delay in seconds. Unless given, the query's own, or the least that drops no row. */
  readonly delay?: number;
  /** Matches, unless given. */
  readonly view?: View;
  /** Which MATCH_RECOGNIZE the views show. The outermost, unless given. */
  readonly clause?: number;
  readonly partition?: PartitionChoice;
  readonly step?: StepPosition;
  /** Greedy against reluctant, unless given. */
  readonly comparison?: Comparison;
  /** The second query of a comparison, while another kind of comparison is shown. */
  readonly secondQuery?: string;
  /** Where each side is, while both are being stepped. */
  readonly lockstep?: { readonly left: StepPosition; readonly right: StepPosition };
  /** The rows that the query should give, as the text of a table. */
  readonly expected?: string;
  /** How to read `expected`. They do not apply to a new paste. */
  readonly expectedOptions?: ReadOptions;
}

/** All but the tables and the expected rows. */
export type Settings = Omit<Workspace, 'tables' | 'expected' | 'expectedOptions'>;
