import { refuse } from '../errors.ts';
import type { Call, ColumnName, Name } from '../syntax/tree.ts';
import type { Field } from '../values/table.ts';
import { didYouMean, quote, quoteAll } from '../wording.ts';
import { aggregateNamed, bindAggregate } from './calls.ts';
import { checkLetterCase, findByName, type Context, type Scope } from './context.ts';
import { bind } from './expressions.ts';
import type { Expr, Plan } from './plan.ts';

export interface VisibleColumn extends Field {
  readonly index: number;
  /** The name of the table or alias that it can be reached through. */
  readonly qualifier?: string;
}

/** A plan, with the names by which expressions reach its columns. */
export interface Input {
  readonly plan: Plan;
  readonly columns: readonly VisibleColumn[];
  /** Input columns that ONE ROW PER MATCH left behind, so that an error can say where they went. */
  readonly dropped?: readonly Field[];
}

export function inputOf(plan: Plan, qualifier?: string): Input {
  return { plan, columns: plan.fields.map((field, index) => ({ ...field, index, qualifier })) };
}

export function columnsUnder({ columns }: Input, qualifier: Name | undefined): readonly VisibleColumn[] {
  const wanted = qualifier?.text.toUpperCase();
  return qualifier ? columns.filter((column) => column.qualifier?.toUpperCase() === wanted) : columns;
}

export function unknownQualifier({ columns }: Input, qualifier: Name): never {
  const known = [...new Set(columns.flatMap((column) => column.qualifier ?? []))];
  const advice =
    known.length > 0 ? `Use ${quoteAll(known)}, or no prefix.` : 'Write the column with no prefix.';
  refuse(
    'UNKNOWN_TABLE',
    `${quote(qualifier.text)} is not a table or an alias here. ${advice}`,
    qualifier.span,
  );
}

export function resolveColumn(input: Input, node: ColumnName, context: Context): Expr & { kind: 'column' } {
  const { qualifier, name, span } = node;
  const candidates = columnsUnder(input, qualifier);
  const found = findByName(candidates, name.text);
  if (found.length === 1) {
    const [column] = found;
    if (qualifier) checkLetterCase(context, qualifier, column.qualifier!, 'UNKNOWN_TABLE');
    checkLetterCase(context, name, column.name, 'UNKNOWN_COLUMN');
    return { kind: 'column', index: column.index, type: column.type, span };
  }
  if (found.length > 1) {
    refuse(
      'AMBIGUOUS_COLUMN',
      `${found.length} columns are called ${quote(name.text)}. Give one another name.`,
      span,
    );
  }
  if (context.outer?.knows(node)) {
    const message = context.isInsideClause
      ? 'A subquery inside MATCH_RECOGNIZE cannot use pattern variables or the columns of the match.'
      : 'A subquery that reads a column of the query around it is not supported.';
    refuse('UNSUPPORTED', message, span);
  }
  if (qualifier && candidates.length === 0) unknownQualifier(input, qualifier);
  refuse('UNKNOWN_COLUMN', unknownColumnMessage(input, candidates, name), name.span);
}

function unknownColumnMessage(
  { dropped = [] }: Input,
  candidates: readonly Field[],
  { text, isQuoted }: Name,
): string {
  const names = candidates.map(({ name }) => name);
  if (findByName(dropped, text).length > 0) {
    return `ONE ROW PER MATCH outputs only ${quoteAll(names)}. To get ${quote(text)}, add it to MEASURES, or use ALL ROWS PER MATCH.`;
  }
  const listing = names.length > 0 ? ` The columns are ${quoteAll(names)}.` : '';
  const advice = didYouMean(text, names) || `${listing}${isQuoted ? ' Text goes in single quotes.' : ''}`;
  return `There is no column ${quote(text)}.${advice}`;
}

/** The scope of an expression on one row at a time, outside MATCH_RECOGNIZE. */
export class RowScope implements Scope {
  readonly context: Context;
  private readonly input: Input;
  private readonly place: string | null;

  /** `place` names the part of the query if it takes no aggregates, and is null if it does. */
  constructor(context: Context, input: Input, place: string | null) {
    this.context = context;
    this.input = input;
    this.place = place;
  }

  column(node: ColumnName): Expr {
    return resolveColumn(this.input, node, this.context);
  }

  knows({ qualifier, name }: ColumnName): boolean {
    return findByName(columnsUnder(this.input, qualifier), name.text).length > 0;
  }

  call(node: Call): Expr {
    const entry = aggregateNamed(this.context, node.name);
    const hasVariable = node.args[0]?.kind === 'star' && node.args[0].qualifier;
    if (!entry || node.semantics || hasVariable) {
      const what = node.semantics ?? (entry ? '`COUNT(A.*)`' : node.name);
      refuse(
        'OUTSIDE_CLAUSE',
        `${what} works only in the MEASURES and DEFINE of MATCH_RECOGNIZE. Make it a measure, and use its name here.`,
        node.span,
      );
    }
    if (this.place !== null)
      refuse('MISPLACED_AGGREGATE', `${node.name} cannot be used in ${this.place}.`, node.span);
    const inner = new RowScope(this.context, this.input, 'another aggregate');
    return bindAggregate(node, entry, (argument) => bind(argument, inner));
  }
}
