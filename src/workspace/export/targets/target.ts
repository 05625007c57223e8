import type { NamedTable } from '../../../engine/compile/given-tables.ts';
import type { Dialect } from '../../../engine/dialects/dialect.ts';
import type { SqlType } from '../../../engine/values/types.ts';
import type { Piece } from '../draft.ts';
import type { TargetName } from './names.ts';

/** What orders a table as a stream. */
interface StreamTime {
  readonly eventTime?: string;
  /** In microseconds. */
  readonly delay: number;
  readonly processingTime?: string;
}

export interface ExportedTable extends NamedTable {
  readonly time?: StreamTime;
  /** Set if the rows go in a file beside the script. */
  readonly file?: { readonly name: string; readonly nullMark: string };
}

/** An engine that queries are exported to: how it spells things, and how it is handed data. */
export interface Target {
  readonly name: TargetName;
  /** What predicts its answers. Trino follows the standard closely enough to have no dialect of its own. */
  readonly dialect: Dialect;
  readonly reserved: ReadonlySet<string>;
  /** The functions that mean there what they mean here, by the names that it knows. */
  readonly functions: ReadonlySet<string>;
  readonly quoteName: (name: string) => string;
  readonly quoteText: (text: string) => string;
  readonly typeName: (type: SqlType) => string;
  /** The whole units from one time to another. */
  readonly between: (unit: string, from: Piece, to: Piece) => Piece;
  readonly add: (unit: string, count: Piece, time: Piece) => Piece;
  /** Undefined if it has no way for this unit. */
  readonly truncate: (unit: string, time: Piece) => Piece | undefined;

  /** Past either of these, the rows go in files. */
  readonly inlineLimit: { readonly rows: number; readonly bytes: number };
  readonly csvCell: (text: string) => string;
  readonly script: (query: string, tables: readonly ExportedTable[]) => string;
  /** What the user's own tables must look like, where that takes more than their columns. */
  readonly template?: (tables: readonly ExportedTable[]) => string;
}

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** The functions that all three engines have. */
export const COMMON_FUNCTIONS = `
  ABS ACOS ARRAY_AGG ASIN ATAN ATAN2 AVG CARDINALITY CEIL CEILING COALESCE COS COUNT CUME_DIST DEGREES DENSE_RANK
  EXP FIRST_VALUE FLOOR GREATEST IF LAG LAST_VALUE LEAD LEAST LN LOG LOG10 LOG2 LOWER LPAD LTRIM MAX MIN MOD NTILE
  NULLIF PERCENT_RANK PI POSITION POWER RADIANS RANK REPLACE REVERSE ROUND ROW_NUMBER RPAD RTRIM SIGN SIN SQRT
  STDDEV_POP STDDEV_SAMP SUBSTR SUBSTRING SUM TAN TRIM UPPER VAR_POP VAR_SAMP`;
