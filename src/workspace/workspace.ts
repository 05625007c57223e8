import type { DialectName } from '../engine/dialects/registry.ts';
import type { PartitionChoice } from '../explain/scene.ts';
import type { ReadOptions } from '../formats/read.ts';

export interface WorkspaceTable {
  readonly id: number;
  readonly name: string;
  /** As pasted or typed, whether or not it can be read. */
  readonly text: string;
  /** What the user has settled about how to read it. */
  readonly options: ReadOptions;
}

/** The user's document. Everything that the page shows is derived from it. */
export interface Workspace {
  readonly query: string;
  readonly tables: readonly WorkspaceTable[];
  readonly dialect: DialectName;
  /** Which MATCH_RECOGNIZE the timeline shows. The outermost, unless given. */
  readonly clause?: number;
  readonly partition?: PartitionChoice;
}
