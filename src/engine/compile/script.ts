import type { Dialect } from '../dialects/dialect.ts';
import { refuse } from '../errors.ts';
import type { Span } from '../span.ts';
import { parse } from '../syntax/parse.ts';
import type { CreateAs, CreateTable, Insert, Name, Statement } from '../syntax/tree.ts';
import type { Table } from '../values/table.ts';
import { quote } from '../wording.ts';
import type { Context } from './context.ts';
import type { GivenTables } from './given-tables.ts';
import type { Plan } from './plan.ts';
import { SINGLE_ROW, planQuery, renameColumns } from './queries.ts';
import { ScriptTable } from './script-table.ts';

export interface CompiledScript {
  readonly plan: Plan;
  /** The place of the query whose rows are the result. */
  readonly span: Span;
}

/** Compiles every statement before any row is read. The result is that of the last query. */
export function compileScript(sql: string, dialect: Dialect, given: GivenTables): CompiledScript {
  const { statements, errors } = parse(sql);
  if (errors.length > 0) throw errors[0];
  const catalog = new Catalog(sql, dialect, given);
  let result: CompiledScript | undefined;
  for (const statement of statements) {
    if (statement.kind === 'query')
      result = { plan: planQuery(statement, catalog.context), span: statement.span };
    else catalog.change(statement);
  }
  const end = statements.at(-1)?.span ?? { from: 0, to: sql.length };
  return (
    result ?? refuse('NO_QUERY', 'There is no query to run. End with one, such as `SELECT * FROM t`.', end)
  );
}

/** The tables and views of a script as they stand between two statements. */
class Catalog {
  readonly context: Context;
  private readonly given: GivenTables;
  private readonly entries = new Map<string, { name: string; source: ScriptTable | CreateAs }>();
  /** A view is planned again after each change, since it sees rows that are inserted later. */
  private readonly viewPlans = new Map<CreateAs, Plan>();

  constructor(sql: string, dialect: Dialect, given: GivenTables) {
    this.given = given;
    this.context = { sql, dialect, planQuery, table: (name) => this.read(name), depth: { levels: 0 } };
  }

  change(statement: Exclude<Statement, { kind: 'query' }>): void {
    const key = statement.name.text.toUpperCase();
    const altersExisting = this.entries.has(key) || statement.kind === 'insert';
    if (statement.kind === 'insert') this.insert(statement);
    else if (statement.kind === 'drop') this.entries.delete(key);
    else this.create(statement, key);
    if (altersExisting) this.viewPlans.clear();
  }

  private create(statement: CreateTable | CreateAs, key: string): void {
    const { name, onConflict } = statement;
    if (this.entries.has(key) && onConflict === 'keep') return;
    if (this.entries.has(key) && onConflict === 'refuse') {
      refuse('DUPLICATE_NAME', `${quote(name.text)} already exists. Use CREATE OR REPLACE.`, name.span);
    }
    let source: ScriptTable | CreateAs;
    if (statement.kind === 'createTable') source = ScriptTable.declared(statement, this.context);
    else {
      const plan = this.planView(statement);
      source = statement.isView ? statement : ScriptTable.holding(plan);
    }
    this.entries.set(key, { name: name.text, source });
  }

  private insert(statement: Insert): void {
    const { name } = statement;
    const key = name.text.toUpperCase();
    const source = this.entries.get(key)?.source ?? ScriptTable.holding(this.read(name));
    if (!(source instanceof ScriptTable))
      refuse('NOT_A_TABLE', `${quote(name.text)} is a view. INSERT needs a table.`, name.span);
    source.insert(statement, this.context);
    this.entries.set(key, { name: name.text, source });
  }

  private read(name: Name): Plan {
    const source = this.entries.get(name.text.toUpperCase())?.source;
    if (source instanceof ScriptTable) {
      const data = source.isEmpty ? this.given.find(name, (table) => source.canRead(table)) : undefined;
      return data ? source.reading(scan(data), name) : source.plan();
    }
    if (source) return this.planView(source);
    if (name.text.toUpperCase() === 'DUAL') return SINGLE_ROW;
    const known = [...this.entries.values()].map((entry) => entry.name);
    return scan(this.given.find(name) ?? this.given.refuseUnknown(name, known));
  }

  private planView(view: CreateAs): Plan {
    const plan = this.viewPlans.get(view) ?? renameColumns(planQuery(view.query, this.context), view);
    this.viewPlans.set(view, plan);
    return plan;
  }
}

function scan(table: Table): Plan {
  return { kind: 'scan', table, fields: table.fields };
}
