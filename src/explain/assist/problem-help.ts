import type { Remark } from '../../engine/errors.ts';
import {
  clauseAt,
  sectionAt,
  sketchOf,
  tokenAt,
  undefinedIn,
  itemsOf,
  type Sketch,
} from '../../engine/syntax/assist/sketch.ts';
import { repairOrder, repairSyntax, replacing, type Fix } from '../../engine/syntax/assist/syntax-fixes.ts';
import { isName } from '../../engine/syntax/highlight-variables.ts';
import { unquote, type Token } from '../../engine/syntax/tokens.ts';
import { closest, quote } from '../../engine/wording.ts';
import { topicAt } from './hover.ts';
import type { HelpTopic, Setting } from './setting.ts';
import { inQuotes, spell } from './spelling.ts';

export interface ProblemHelp {
  readonly fixes: readonly Fix[];
  /** The entry of the reference that says most about it. */
  readonly topic?: Pick<HelpTopic, 'id' | 'title'>;
}

/** The fix is the name that the message proposes, so that the two can never disagree. */
const PROPOSED_NAME = /(?:Did you mean|Write) `([^`…]+)`[?.]/;

export function helpWith(problem: Remark, sql: string, setting: Setting): ProblemHelp {
  const sketch = sketchOf(sql, setting.dialect.variableName);
  const topic = topicOf(problem, sketch, setting.topics);
  return { fixes: fixesOf(problem, sketch, setting), topic: topic && { id: topic.id, title: topic.title } };
}

function topicOf(
  { code, span }: Remark,
  sketch: Sketch,
  topics: readonly HelpTopic[],
): HelpTopic | undefined {
  const linked = topics.find(({ errorCodes }) => errorCodes?.includes(code));
  if (linked || code.startsWith('UNKNOWN_')) return linked;
  const first = tokenAt(sketch, span.from);
  const opener = sectionAt(clauseAt(sketch, span.from), span.from)?.tokens[0];
  const [found] = (code === 'SYNTAX' ? [opener] : [first, opener]).flatMap(
    (token) => (token && topicAt(sketch, token, topics)) ?? [],
  );
  return found?.topic;
}

function fixesOf(problem: Remark, sketch: Sketch, { dialect, topics }: Setting): Fix[] {
  const { code, span, message } = problem;
  const token = tokenAt(sketch, span.from);
  if (code === 'CLAUSE_ORDER') return repairOrder(sketch, span);
  if (code === 'SYNTAX') return repairSyntax(sketch, span, keywordsOf(topics));
  if (!token || !isName(token)) return [];
  if (code === 'RESERVED_WORD')
    return [replacing(token, inQuotes(token.text, dialect), 'Put it in backticks')];
  if (!code.startsWith('UNKNOWN_')) return [];
  const proposed = PROPOSED_NAME.exec(message)?.[1];
  if (proposed === undefined) return code === 'UNKNOWN_VARIABLE' ? matchDefinitions(sketch, token) : [];
  const isOwnName = code === 'UNKNOWN_COLUMN' || code === 'UNKNOWN_TABLE';
  const declared = [...sketch.inPattern].find((other) => unquote(other) === proposed);
  const text = isOwnName
    ? spell(proposed, dialect)
    : code === 'UNKNOWN_VARIABLE' && declared
      ? declared.text
      : proposed;
  return [replacing(token, text, `Change to ${quote(proposed)}`)];
}

function keywordsOf(topics: readonly HelpTopic[]): string[] {
  const terms = topics.flatMap(({ group, terms }) => (group === 'clause' || group === 'sql' ? terms : []));
  return [...new Set(terms.flatMap((term) => term.split(' ')))];
}

/** A definition that is not in the pattern may be meant for a variable that has none, or the other way round. */
function matchDefinitions(sketch: Sketch, token: Token): Fix[] {
  const clause = clauseAt(sketch, token.from);
  if (!clause) return [];
  const strays = itemsOf(clause, 'definitions')
    .map(([name]) => name)
    .filter((name) => !sketch.variables.has(name));
  const free = undefinedIn(sketch, clause);
  const nearest = (others: readonly Token[]): Token | undefined => {
    const name = closest(unquote(token), others.map(unquote));
    return others.find((other) => unquote(other) === name) ?? (others.length === 1 ? others[0] : undefined);
  };
  const [used, defined] = strays.includes(token)
    ? [nearest(free), token]
    : [free.find((other) => other === token), nearest(strays)];
  if (!used || !defined) return [];
  const uses = [...sketch.inPattern].filter(
    (other) => other.text === used.text && clauseAt(sketch, other.from) === clause,
  );
  return [
    {
      title: `Write ${quote(defined.text)} in PATTERN`,
      edits: uses.flatMap((use) => replacing(use, defined.text).edits),
    },
    replacing(defined, used.text, `Write ${quote(used.text)} in DEFINE`),
  ];
}
