import { DATABRICKS } from './databricks.ts';
import { FLINK } from './flink.ts';
import type { TargetName } from './names.ts';
import type { Target } from './target.ts';
import { TRINO } from './trino.ts';

export const TARGETS: Readonly<Record<TargetName, Target>> = {
  flink: FLINK,
  trino: TRINO,
  databricks: DATABRICKS,
};
