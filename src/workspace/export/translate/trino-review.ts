import { canBeEmpty } from '../../../engine/compile/program.ts';
import { isAggregate } from '../../../engine/dialects/review.ts';
import { NAVIGATIONS } from '../../../engine/syntax/keywords.ts';
import type { Call, MatchClause, Pattern } from '../../../engine/syntax/tree.ts';
import { nodesIn } from '../../../engine/syntax/walk.ts';
import { quote } from '../../../engine/wording.ts';
import type { Translation } from './translation.ts';

/** Where Trino 434 refuses a clause, or was seen to answer otherwise than the standard does. */
export function reviewForTrino(clause: MatchClause, translation: Translation): void {
  const warn = (message: string, { span }: Call | Pattern): void =>
    translation.find('mayDiffer', message, span);

  for (const call of clause.rowsPerMatch === 'one' ? [] : nodesIn(clause.measures, 'call')) {
    const looksAhead =
      call.args.length > 1 ||
      nodesIn(call.args, 'column').some(
        ({ qualifier }) => qualifier && !opens(clause.pattern, qualifier.text),
      );
    if (call.name === 'FIRST' && call.semantics !== 'FINAL' && looksAhead) {
      warn(
        'On Trino a running FIRST looks ahead, where Rowex gives NULL until that row is reached. Write FINAL FIRST to have that on both.',
        call,
      );
    }
  }
  for (const call of nodesIn(clause.definitions, 'call').filter(({ name }) => name === 'PREV')) {
    if (nodesIn(call.args, 'call').some(({ name }) => name === 'CLASSIFIER')) {
      warn(
        'Trino can miss a match whose condition reads `PREV(CLASSIFIER())`. Say the order in PATTERN instead.',
        call,
      );
    }
  }
  for (const repeat of nodesIn(clause.pattern, 'repeat').filter(
    ({ body, max }) => max > 1 && canBeEmpty(body),
  )) {
    warn(
      'Trino goes on with a loop after a turn that took no row, where the standard ends it. Make each turn take a row.',
      repeat,
    );
  }
  for (const call of nodesIn([clause.measures, clause.definitions], 'call')) {
    const replacesNull = nodesIn(call.args, 'call', 'case', 'is', 'distinctFrom').some(
      (node) => node.kind !== 'call' || /^(COALESCE|NVL2?|IFNULL|IFF?|DECODE)$/.test(node.name),
    );
    if (NAVIGATIONS.includes(call.name) && replacesNull) {
      warn(
        `Where there is no such row, Trino still works out the argument of ${call.name}, and Rowex gives NULL. Put ${call.name} around the column alone.`,
        call,
      );
    }
    if (call.filter && isAggregate(call, translation.source.functions)) {
      translation.find(
        'refused',
        'Trino takes no FILTER inside the clause. Put a CASE in the argument.',
        call.span,
      );
    }
  }
  const names = translation.meanings.planOf(clause)?.fields.map(({ name }) => name.toUpperCase()) ?? [];
  const twice = clause.measures.find(
    ({ name }) => names.filter((other) => other === name!.text.toUpperCase()).length > 1,
  )?.name;
  if (twice)
    translation.find(
      'mayDiffer',
      `Trino outputs two columns called ${quote(twice.text)}, and refuses to read either. Rename the measure.`,
      twice.span,
    );
}

/** Whether every match starts with a row of this variable. */
function opens(pattern: Pattern, variable: string): boolean {
  if (pattern.kind === 'sequence') return opens(pattern.items[0], variable);
  if (pattern.kind === 'group' || (pattern.kind === 'repeat' && pattern.min > 0))
    return opens(pattern.body, variable);
  return pattern.kind === 'variable' && pattern.name.text.toUpperCase() === variable.toUpperCase();
}
