import { spanning, type Edit, type Span } from '../../span.ts';
import { quote } from '../../wording.ts';
import { isName, type VariableName } from '../highlight-variables.ts';
import { NAVIGATIONS, RESERVED } from '../keywords.ts';
import { parse } from '../parse.ts';
import { tokenize, unquote, type Token } from '../tokens.ts';
import type { Expression } from '../tree.ts';
import { clausesIn, nodesIn } from '../walk.ts';
import { OPENERS, clauseAt, declaredIn, sketchOf, type ClauseSketch, type Sketch } from './sketch.ts';

export type Renaming = { readonly edits: readonly Edit[] } | { readonly refusal: string };

export const NOT_A_VARIABLE = 'Only a pattern variable or a subset can be renamed.';

const KEYWORDS = new Set([...RESERVED, 'PERMUTE', ...OPENERS.map(([, words]) => words.replace(' (', ''))]);

/** The variable that the caret is in or next to. */
export function variableAt({ variables }: Sketch, offset: number): Token | undefined {
  return [...variables.keys()].find(({ from, to }) => from <= offset && offset <= to);
}

/** Renames a variable throughout its own clause, and in text that its CLASSIFIER is compared with. */
export function rename(sql: string, offset: number, wanted: string, variableName: VariableName): Renaming {
  const sketch = sketchOf(sql, variableName);
  const token = variableAt(sketch, offset);
  const clause = token && clauseAt(sketch, token.from);
  if (!token || !clause) return { refusal: NOT_A_VARIABLE };
  const [fresh, next] = tokenize(wanted);
  if (!isName(fresh) || next.kind !== 'end' || unquote(fresh) === '') {
    return { refusal: 'A name is a letter and then letters, digits or `_`. Any other name needs quotes.' };
  }
  if (KEYWORDS.has(fresh.key)) return { refusal: `${quote(fresh.text)} is a keyword. Pick another name.` };
  const oldName = sketch.variables.get(token)!.name;
  const newName = variableName({ text: unquote(fresh), isQuoted: fresh.kind === 'name' });
  if (newName !== oldName && declaredIn(sketch, clause).has(newName)) {
    return { refusal: `The clause already has ${quote(newName)}.` };
  }
  const uses = [...sketch.variables].filter(
    ([use, { name }]) => name === oldName && clauseAt(sketch, use.from) === clause,
  );
  const literal = `'${newName.replaceAll("'", "''")}'`;
  return {
    edits: [
      ...uses.map(([use]) => ({ span: spanning(use, use), text: fresh.text })),
      ...classifierTexts(sketch, clause, oldName).map((span) => ({ span, text: literal })),
    ],
  };
}

/** The places of `'NAME'` where it is compared with this clause's CLASSIFIER, or with a measure that is one. */
function classifierTexts(sketch: Sketch, clause: ClauseSketch, name: string): Span[] {
  const { statements } = parse(sketch.sql);
  const isClassifier = (node: Expression): boolean =>
    node.kind === 'call' &&
    (node.name === 'CLASSIFIER' ||
      (NAVIGATIONS.includes(node.name) && node.args.slice(0, 1).some(isClassifier)));
  const measures = clausesIn(statements)
    .filter(({ keywordSpan }) => keywordSpan.from === clause.keyword.from)
    .flatMap((own) => own.measures.filter(({ expression }) => isClassifier(expression)))
    .map((measure) => measure.name?.text.toUpperCase());
  const holdsName = (node: Expression): boolean =>
    clauseAt(sketch, node.span.from) === clause
      ? isClassifier(node)
      : node.kind === 'column' && measures.includes(node.name.text.toUpperCase());

  return nodesIn(statements, 'binary', 'in', 'distinctFrom', 'case').flatMap((node) => {
    const sides =
      node.kind === 'binary'
        ? [node.left, node.right]
        : node.kind === 'case'
          ? [...(node.subject ? [node.subject] : []), ...node.branches.map(({ when }) => when)]
          : node.operands;
    if (!sides.some(holdsName)) return [];
    return sides.filter((side) => side.kind === 'string' && side.text === name).map(({ span }) => span);
  });
}
