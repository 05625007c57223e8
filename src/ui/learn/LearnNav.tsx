import { ArrowRight, Undo2 } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useWorkspace } from '../state/workspace.ts';
import { hasFirstData, resumeExcursion, returnToOwnWork, useExcursion } from './excursion.ts';
import { addressOf, usePage } from './page.ts';
import { useProgress } from './progress.ts';
import './nav.css';

const LINKS = [
  ['lessons', 'Lessons'],
  ['examples', 'Examples'],
  ['reference', 'Reference'],
] as const;

export function LearnNav(): ReactNode {
  const open = usePage(({ page }) => page?.section);
  const hasOwnWork = useExcursion(({ own }) => own !== undefined);
  const hasProgress = useProgress(({ done }) => done.length > 0);
  // Judged by the tables, so that the header does not change at the first key press.
  const isFirstVisit = useWorkspace(hasFirstData);
  useEffect(() => void resumeExcursion(), []);
  return (
    <>
      <nav className="learn-nav" aria-label="Learn">
        {LINKS.map(([section, label]) => (
          <a key={section} href={addressOf({ section })} aria-current={section === open ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {hasOwnWork && (
        <button className="learn-offer" onClick={returnToOwnWork}>
          <Undo2 size={14} aria-hidden /> Return to my work
        </button>
      )}
      {isFirstVisit && !hasProgress && !open && !hasOwnWork && (
        <a className="learn-offer" href="#lesson/first-pattern">
          Start lesson 1 <ArrowRight size={14} aria-hidden />
        </a>
      )}
    </>
  );
}
