import { dialectNamed } from '../engine/dialects/registry.ts';
import { runScript } from '../engine/run-script.ts';
import { drain } from '../engine/work.ts';
import { RunView } from '../explain/run-view.ts';

/** A run as the worker keeps it. */
export function viewOf(sql, { dialect = 'standard', tables = [], ...options } = {}) {
  return new RunView(sql, drain(runScript(sql, { dialect: dialectNamed(dialect), tables, ...options })), 1);
}
