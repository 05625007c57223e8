// This file imports nothing, so the page's thread can load it.

export const TARGET_TITLES = { flink: 'Flink', trino: 'Trino', databricks: 'Databricks' } as const;

export type TargetName = keyof typeof TARGET_TITLES;

export const TARGET_NAMES = Object.keys(TARGET_TITLES) as TargetName[];
