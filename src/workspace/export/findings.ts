import type { Span } from '../../engine/span.ts';

/** From the worst to the best. `mayDiffer` is a difference that these rows do not show, or that no run has tested. */
const VERDICTS = ['refused', 'differs', 'unknown', 'mayDiffer', 'runs'] as const;

export type Verdict = (typeof VERDICTS)[number];

/** What an engine makes of one part of a query. With the verdict `runs`, it is only worth knowing. */
export interface Finding {
  readonly verdict: Verdict;
  /** Backticks mark code. */
  readonly message: string;
  readonly span?: Span;
}

/** In a few words. With `isRun`, a run on this data has shown it. */
export function verdictText(verdict: Verdict, isRun: boolean): string {
  return {
    refused: 'Refused',
    differs: isRun ? 'Gives other rows' : 'Can give other rows',
    unknown: 'Not known',
    mayDiffer: 'Runs, with a caveat',
    runs: 'Runs',
  }[verdict];
}

export function verdictOf(findings: readonly Finding[]): Verdict {
  return VERDICTS.find((verdict) => findings.some((finding) => finding.verdict === verdict)) ?? 'runs';
}

/** The worst come first, and a thing that is found in several places is said once. */
export function ranked<T extends Finding>(findings: readonly T[]): T[] {
  const sorted = VERDICTS.flatMap((verdict) => findings.filter((finding) => finding.verdict === verdict));
  return sorted.filter(
    ({ message }, index) => sorted.findIndex((other) => other.message === message) === index,
  );
}
