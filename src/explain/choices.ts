import type { Clause } from '../engine/compile/plan.ts';
import type { Span } from '../engine/span.ts';
import type { Pattern, Repeat } from '../engine/syntax/tree.ts';
import { nodesIn } from '../engine/syntax/walk.ts';

/** What the matcher could test first from an instruction, in order of preference. `end` is the end of the match. */
export function firstTests({ program }: Clause, from: number): (number | 'end')[] {
  const found = new Set<number | 'end'>();
  const [pending, seen] = [[from], new Set<number>()];
  for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
    if (seen.has(at)) continue;
    seen.add(at);
    const instruction = program.instructions[at];
    if (instruction.kind === 'test' || instruction.kind === 'accept')
      found.add(instruction.kind === 'test' ? instruction.variable : 'end');
    else if (instruction.kind === 'split') pending.push(instruction.otherwise, instruction.prefer);
    else pending.push(instruction.next);
  }
  return [...found];
}

function isSameSpan(a: Span, b: Span): boolean {
  return a.from === b.from && a.to === b.to;
}

/** The quantifier, alternation or PERMUTE that a split was made for. */
export function constructAt({ syntax }: Clause, span: Span): Pattern {
  return nodesIn(syntax.pattern, 'repeat', 'alternation', 'permute').find((node) =>
    isSameSpan(node.span, span),
  )!;
}

/** The quantifiers that have a choice of length, so that greedy and reluctant can differ. */
export function flexibleRepeats(pattern: Pattern): Repeat[] {
  return nodesIn(pattern, 'repeat').filter(({ min, max }) => max > min);
}

/** What could be tested first on one more iteration of a loop, and on leaving it. */
export function waysOf(
  clause: Clause,
  repeat: Repeat,
): { again: (number | 'end')[]; leaving: (number | 'end')[] } {
  const split = clause.program.instructions.find(
    ({ kind, span }) => kind === 'split' && isSameSpan(span, repeat.span),
  );
  if (split?.kind !== 'split') return { again: [], leaving: [] };
  const [again, leaving] = repeat.isReluctant
    ? [split.otherwise, split.prefer]
    : [split.prefer, split.otherwise];
  return { again: firstTests(clause, again), leaving: firstTests(clause, leaving) };
}
