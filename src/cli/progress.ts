import type { Work } from '../engine/work.ts';

const QUIET_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Does the work. If that takes a while and someone is watching, shows how far it is. */
export function withProgress<T>(work: Work<T>): T {
  let nextDraw = process.stderr.isTTY ? performance.now() + QUIET_MS : Infinity;
  let isShown = false;
  try {
    for (;;) {
      const step = work.next();
      if (step.done) return step.value;
      if (performance.now() < nextDraw) continue;
      process.stderr.write(`${CLEAR_LINE}${step.value.stage} ${Math.floor(step.value.fraction * 100)}%`);
      nextDraw = performance.now() + REDRAW_MS;
      isShown = true;
    }
  } finally {
    if (isShown) process.stderr.write(CLEAR_LINE);
  }
}
