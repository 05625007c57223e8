import type { Work } from '../engine/work.ts';

/** Reports `work` as part number `index` of `count` equal parts of reading, and pauses after it. */
export function* share<T>(work: Work<T>, index: number, count: number): Work<T> {
  // A part may make several passes, and progress should not go back.
  let done = 0;
  for (;;) {
    const step = work.next();
    done = step.done ? 1 : Math.max(done, step.value.fraction);
    yield { stage: 'reading', fraction: (index + done) / count };
    if (step.done) return step.value;
  }
}
