import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { StepPosition } from '../../explain/steps/position.ts';
import type { Step } from '../../explain/steps/step.ts';
import type { PartitionAddress } from '../../worker/services.ts';
import { engine, useAnswer } from '../state/engine.ts';
import { useKeys } from '../step/Player.tsx';
import { inTurn } from '../step/position.ts';

export interface Walker extends PartitionAddress {
  readonly position: StepPosition;
}

export interface Lockstep {
  /** Left and right, while both are being stepped. */
  readonly steps?: readonly [Step, Step];
  readonly walkers?: readonly Walker[];
  readonly start: (walkers: readonly Walker[]) => void;
  readonly move: (move: 'next' | 'back') => void;
  readonly stop: () => void;
}

/** Steps two runs together. It ends by itself when `subject`, which names what is compared, changes. */
export function useLockstep(subject: string): Lockstep {
  const [state, setState] = useState<{ subject: string; walkers: readonly Walker[] }>();
  const latest = useRef(state);
  const update = (next: typeof state): void => setState((latest.current = next));
  const walkers = state?.subject === subject ? state.walkers : undefined;
  const { answer: left } = useAnswer('step', walkers?.[0] ?? null);
  const { answer: right } = useAnswer('step', walkers?.[1] ?? null);
  const moveBoth = async (to: 'next' | 'back'): Promise<void> => {
    const from = latest.current;
    if (!from) return;
    // A side that has no further step stays where it is.
    const moved = await Promise.all(
      from.walkers.map(async (walker) => ({
        ...walker,
        position: (await engine.ask('stepTo', { ...walker, to }))?.position ?? walker.position,
      })),
    );
    if (latest.current === from) update({ ...from, walkers: moved });
  };
  return {
    steps: walkers && left && right ? [left, right] : undefined,
    walkers,
    start: (from) => update({ subject, walkers: from }),
    move: (to) => void inTurn(() => moveBoth(to)),
    stop: () => update(undefined),
  };
}

export function LockstepControls({ lockstep: { move, stop } }: { readonly lockstep: Lockstep }): ReactNode {
  useKeys({ ArrowLeft: () => move('back'), ArrowRight: () => move('next'), Escape: stop });
  return (
    <div className="toolbar player">
      <button className="button" title="Key: ←" onClick={() => move('back')}>
        <ChevronLeft size={14} aria-hidden />
        Back
      </button>
      <button ref={focusOnce} className="button primary" title="Key: →" onClick={() => move('next')}>
        Next
        <ChevronRight size={14} aria-hidden />
      </button>
      <span className="spacer" />
      <button className="button" title="Key: Esc" onClick={stop}>
        Stop stepping
      </button>
    </div>
  );
}

function focusOnce(button: HTMLButtonElement | null): void {
  button?.focus({ preventScroll: true });
}
