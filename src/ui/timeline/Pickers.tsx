import { ChevronDown } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { formatCount, plural } from '../../engine/wording.ts';
import type { PartitionSummary } from '../../explain/scene.ts';
import type { ClauseAddress } from '../../worker/services.ts';
import { Select } from '../common/controls.tsx';
import { useAnswer } from '../state/engine.ts';
import { useSelectedElsewhere } from '../state/focus.ts';
import { useOutcome, type Picture } from '../state/outcome.ts';
import { useWorkspace } from '../state/workspace.ts';

export function matchCountText(matchCount: number | null): string {
  return matchCount === null ? 'not finished' : plural(matchCount, 'match', 'matches');
}

/** Which clause and which partition the views are about. */
export function Pickers({ picture: { run, scene } }: { readonly picture: Picture }): ReactNode {
  const selected = useSelectedElsewhere('timeline');
  useEffect(() => {
    const shown = useOutcome.getState().picture?.scene?.partition?.index;
    if (selected && selected.partition !== shown)
      useWorkspace.setState({ partition: { index: selected.partition } });
  }, [selected]);

  if (!scene) return null;
  const clauses = run.clauseTitles.map((label, value) => ({ value, label }));
  return (
    <>
      {clauses.length > 1 && (
        <Select
          label="Clause"
          options={clauses}
          value={scene.clause}
          onChange={(clause) => useWorkspace.setState({ clause })}
        />
      )}
      {scene.partition?.label && (
        <PartitionPicker
          address={{ run: run.id, clause: scene.clause }}
          current={scene.partition}
          count={scene.partitionCount}
        />
      )}
    </>
  );
}

interface PartitionPickerProps {
  readonly address: ClauseAddress;
  readonly current: PartitionSummary;
  readonly count: number;
}

const SEARCH_FROM = 9;

/** Up and down go through the search field and the partitions. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
}

function PartitionPicker({ address, current, count }: PartitionPickerProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [search, setSearch] = useState('');
  const { answer: list } = useAnswer('partitions', isOpen ? { ...address, search } : null);
  const choose = ({ label, index }: PartitionSummary): void => {
    useWorkspace.setState({ partition: { label, index } });
    setOpen(false);
  };
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger className="quiet-button partition-trigger" title="Choose a partition">
        <span className="clipped">{current.label}</span>
        {count > 1 && (
          <span className="aside">
            · {formatCount(current.index + 1)} of {formatCount(count)}
          </span>
        )}
        <ChevronDown size={13} aria-hidden />
      </Popover.Trigger>
      <Popover.Content
        className="popover partition-list"
        aria-label="Partitions"
        align="start"
        sideOffset={4}
        collisionPadding={8}
        onKeyDown={moveFocus}
      >
        {count >= SEARCH_FROM && (
          <input
            className="field"
            type="search"
            aria-label="Find a partition"
            placeholder="Find a partition"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        )}
        <div>
          {list?.partitions.map((partition) => (
            <button
              key={partition.index}
              className="menu-item"
              aria-current={partition.index === current.index}
              onClick={() => choose(partition)}
            >
              <span className="clipped">{partition.label}</span>{' '}
              <span className="aside">{matchCountText(partition.matchCount)}</span>
            </button>
          ))}
        </div>
        {list?.total === 0 && <p className="aside">No partition has that in its key.</p>}
        {list && list.total > list.partitions.length && (
          <p className="aside">
            The {list.partitions.length} with most matches, of {formatCount(list.total)}.
          </p>
        )}
      </Popover.Content>
    </Popover.Root>
  );
}
