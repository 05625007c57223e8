// What is known of the dialects without the engine. This file imports nothing, so the page's thread can load it.

export interface DialectNaming {
  readonly name: DialectName;
  readonly title: string;
  /** The name by which a pattern variable is known, and which CLASSIFIER gives. */
  readonly variableName: (name: { readonly text: string; readonly isQuoted: boolean }) => string;
}

export type DialectName = 'standard' | 'flink' | 'databricks';

export const DIALECT_NAMINGS: Readonly<Record<DialectName, DialectNaming>> = {
  standard: {
    name: 'standard',
    title: 'Standard',
    variableName: ({ text, isQuoted }) => (isQuoted ? text : text.toUpperCase()),
  },
  flink: { name: 'flink', title: 'Flink', variableName: ({ text }) => text },
  databricks: { name: 'databricks', title: 'Databricks', variableName: ({ text }) => text.toUpperCase() },
};

export const DIALECT_NAMES = Object.keys(DIALECT_NAMINGS) as DialectName[];
