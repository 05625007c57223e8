import type { DialectName } from '../../engine/dialects/names.ts';
import type { Completion } from '../../explain/assist/complete.ts';
import type { Hover } from '../../explain/assist/hover.ts';
import type { PatternOutline } from '../../explain/assist/pattern-outline.ts';
import type { ProblemHelp } from '../../explain/assist/problem-help.ts';
import type { Setting } from '../../explain/assist/setting.ts';
import type { Problem } from '../run-service.ts';
import { Topic, type ClauseAddress } from '../services.ts';

interface TableAddress {
  readonly id: number;
  readonly name: string;
}

interface AboutText {
  readonly sql: string;
  readonly dialect: DialectName;
  readonly tables?: readonly TableAddress[];
}

const loadHelp = (): Promise<typeof import('../../explain/assist/help.ts')> =>
  import('../../explain/assist/help.ts');

/** For the editor and the pattern diagram. None of their code is needed for the first result. */
export class EditorQuestions extends Topic {
  async patternOutline({ run, clause }: ClauseAddress): Promise<PatternOutline | undefined> {
    const { outlineOf } = await import('../../explain/assist/pattern-outline.ts');
    const view = this.services.runs.get(run);
    return view && outlineOf(view.clauses[clause].run.clause, view.sql);
  }

  /** Gets help ready before it is first wanted, so that it comes at once, and without a connection. */
  async prepareHelp(question: AboutText): Promise<void> {
    await Promise.all([loadHelp(), this.settingOf(question)]);
  }

  async completion(question: AboutText & { offset: number }): Promise<Completion> {
    const { complete } = await loadHelp();
    return complete(question.sql, question.offset, await this.settingOf(question));
  }

  async hover(question: AboutText & { offset: number }): Promise<Hover | undefined> {
    const { explainAt } = await loadHelp();
    return explainAt(question.sql, question.offset, await this.settingOf(question));
  }

  async problemHelp(question: AboutText & { problem: Problem }): Promise<ProblemHelp> {
    const { helpWith } = await loadHelp();
    return helpWith(question.problem, question.sql, await this.settingOf(question));
  }

  /** Undefined if the query cannot be read. */
  async formatted({ sql }: { sql: string }): Promise<string | undefined> {
    const { format } = await loadHelp();
    return format(sql);
  }

  async starterQuery({
    id,
    name,
    dialect,
  }: TableAddress & { dialect: DialectName }): Promise<string | undefined> {
    const { describeColumns, dialectNamed, starterQuery } = await loadHelp();
    const table = this.services.tables.get(id);
    return table && starterQuery(name, describeColumns(table), dialectNamed(dialect));
  }

  private async settingOf({ dialect, tables = [] }: AboutText): Promise<Setting> {
    const { dialectNamed } = await loadHelp();
    const { helpTopics } = await import('../../content/reference/help-topics.ts');
    return {
      dialect: dialectNamed(dialect),
      tables: tables.map(({ id, name }) => ({ name, fields: this.services.tables.get(id)?.fields ?? [] })),
      topics: helpTopics(dialect),
    };
  }
}
