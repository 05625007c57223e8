import { applyEdit } from '../../engine/span.ts';
import { nodesIn } from '../../engine/syntax/walk.ts';
import type { ClauseView } from '../clause-view.ts';
import { insertion, sourceAt } from '../edits.ts';
import { fix, type Fix } from './advice.ts';

const READS_OTHER_ROWS = ['FIRST', 'LAST', 'SUM', 'COUNT', 'AVG', 'MIN', 'MAX'];

/** Keeps a loop's variable off the rows that fit the next one. No fix if that condition cannot be moved. */
export function negationFix({ run: { clause }, sql }: ClauseView, variable: number, next: number): Fix[] {
  const { definitions, spans } = clause.syntax;
  const [own, following] = [variable, next].map((index) =>
    definitions.find(({ condition }) => condition.span.from === clause.variables[index].condition?.span.from),
  );
  if (!following || nodesIn(following.condition, 'call').some(({ name }) => READS_OTHER_ROWS.includes(name)))
    return [];

  const test = clause.program.instructions.find(
    (instruction) => instruction.kind === 'test' && instruction.variable === variable,
  )!;
  const name = sourceAt(sql, test.span);
  const { span } = following.condition;
  const renames = nodesIn(following.condition, 'column').flatMap(({ qualifier }) =>
    qualifier?.text === following.name.text ? [{ span: qualifier.span, text: name }] : [],
  );
  // NOT would turn away the rows on which the condition is NULL.
  const negated = `(${renames.reduceRight(applyEdit, sql.slice(0, span.to)).slice(span.from)}) IS NOT TRUE`;
  const edit = own
    ? {
        span: own.condition.span,
        text: `(${sql.slice(own.condition.span.from, own.condition.span.to)}) AND ${negated}`,
      }
    : insertion(spans.definitions!.to, `, ${name} AS ${negated}`);
  return [fix(`Negate the condition of ${following.name.text} in ${name}`, edit)];
}
