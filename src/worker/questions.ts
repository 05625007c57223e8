import type { Work } from '../engine/work.ts';
import { AdviceQuestions } from './questions/advice.ts';
import { CompareQuestions } from './questions/compare.ts';
import { EditorQuestions } from './questions/editor.ts';
import { ExportQuestions } from './questions/export.ts';
import { GridQuestions } from './questions/grids.ts';
import { LearnQuestions } from './questions/learn.ts';
import { MatchQuestions } from './questions/matches.ts';
import { StepQuestions } from './questions/steps.ts';
import { WorkspaceQuestions } from './questions/workspace.ts';
import { RunService } from './run-service.ts';
import { TableService } from './table-service.ts';

const TOPICS = [
  StepQuestions,
  AdviceQuestions,
  CompareQuestions,
  GridQuestions,
  MatchQuestions,
  WorkspaceQuestions,
  LearnQuestions,
  EditorQuestions,
  ExportQuestions,
] as const;

type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** All that the page can ask. */
type Questions = AllOf<InstanceType<(typeof TOPICS)[number]>>;

export type QuestionName = keyof Questions;
export type Question<Name extends QuestionName> = Parameters<Questions[Name]>[0];
type Finished<Reply> = Reply extends Work<infer Result> ? Result : Reply;
export type Answer<Name extends QuestionName> = NonNullable<Finished<Awaited<ReturnType<Questions[Name]>>>>;

/** Starts with no tables and no runs. */
export function createAnswerer(): (name: QuestionName, question: unknown) => unknown {
  const tables = new TableService();
  const services = { tables, runs: new RunService(tables) };
  const topics = TOPICS.map((Topic) => new Topic(services));
  return (name, question) => (topics.find((topic) => name in topic) as Questions)[name](question as never);
}
