import type { Call, Expression, MatchClause, Name, Pattern, Source } from '../../syntax/tree.ts';
import { stepsOf } from '../../syntax/steps.ts';
import { mapOperands, nodesIn, rewrite, rewriteColumns } from '../../syntax/walk.ts';
import { isAggregate } from '../review.ts';
import { FLINK_FUNCTIONS } from './functions.ts';
import { hasZeroOffset, isLogicalNavigation, isPhysicalNavigation } from './navigations.ts';

/** Says in the standard's terms what Flink makes of a clause. `cautions.ts` tells the user about each change. */
export function interpret(clause: MatchClause, input: Source): MatchClause {
  const { subsets, strayDefinitions, tableName } = namesWithoutRows(clause, input);
  const rowless = [...subsets, ...strayDefinitions, ...(tableName ? [tableName] : [])];
  return {
    ...clause,
    pattern: withoutAnchors(clause.pattern),
    subsets: rowless.map((name) => ({ name, members: [] })),
    measures: clause.measures.map((measure) => ({ ...measure, expression: reword(measure.expression) })),
    definitions: clause.definitions
      .filter(({ name }) => !strayDefinitions.includes(name))
      .map(({ name, condition }) => ({ name, condition: reword(condition) })),
  };
}

interface NamesWithoutRows {
  readonly subsets: readonly Name[];
  /** Defined, but not in the pattern. */
  readonly strayDefinitions: readonly Name[];
  /** The input's name, if a column is read through it. */
  readonly tableName?: Name;
}

/** Names that Flink accepts before a column, though it never gives them a row. */
export function namesWithoutRows(clause: MatchClause, input: Source): NamesWithoutRows {
  const known = new Set(stepsOf(withoutAnchors(clause.pattern)).map(({ name }) => name.text));
  const subsets = clause.subsets.map(({ name }) => name);
  const strayDefinitions = clause.definitions.map(({ name }) => name).filter(({ text }) => !known.has(text));
  for (const { text } of [...subsets, ...strayDefinitions]) known.add(text);
  const tableName = nodesIn([clause.measures, clause.definitions], 'column')
    .flatMap(({ qualifier }) => qualifier ?? [])
    .find(({ text }) => input.kind === 'table' && text === input.name.text && !known.has(text));
  return { subsets, strayDefinitions, tableName };
}

/** The variable that a last `$` touches. Flink reads the two as one name. */
export function variableBeforeDollar(pattern: Pattern): Name | undefined {
  const [before, last] = pattern.kind === 'sequence' ? pattern.items.slice(-2) : [];
  const touches = last?.kind === 'end' && before.kind === 'variable' && before.span.to === last.span.from;
  return touches && !before.name.isQuoted ? before.name : undefined;
}

function withoutAnchors(pattern: Pattern): Pattern {
  if (pattern.kind !== 'sequence') return pattern;
  const joined = variableBeforeDollar(pattern);
  const items = pattern.items
    .filter(({ kind }) => kind !== 'start' && kind !== 'end')
    .map((item) =>
      item.kind === 'variable' && item.name === joined
        ? { ...item, name: { ...joined, text: `${joined.text}$` } }
        : item,
    );
  return { ...pattern, items };
}

function reword(expression: Expression): Expression {
  return rewrite(expression, (node) => {
    if (node.kind !== 'call') return undefined;
    if (isAggregate(node, FLINK_FUNCTIONS)) return mapOperands(node, withoutNavigations);
    if (isLogicalNavigation(node)) return onEachColumn(node);
    if (!isPhysicalNavigation(node)) return undefined;
    if (hasZeroOffset(node)) return reword(node.args[0]);
    const one: Expression = { kind: 'number', text: '1', span: node.span };
    return onEachColumn({
      ...node,
      name: 'LAST',
      args: node.args.length === 1 ? [...node.args, one] : node.args,
    });
  });
}

function withoutNavigations(expression: Expression): Expression {
  return rewrite(expression, (node) =>
    node.kind === 'call' && isLogicalNavigation(node) ? node.args[0] : undefined,
  );
}

/** `LAST(a + b, 1)` becomes `LAST(a, 1) + LAST(b, 1)`, which differs where there is no such row. */
function onEachColumn(navigation: Call): Expression {
  const [target, ...offset] = navigation.args;
  if (target.kind === 'column') return navigation;
  const navigated = rewriteColumns(target, (column) => ({
    ...navigation,
    args: [column, ...offset],
    span: column.span,
  }));
  return { ...navigated, span: navigation.span };
}
