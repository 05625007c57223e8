import { quote } from '../../engine/wording.ts';
import type { AskOptions } from '../../worker/client.ts';
import type { RunRequest, RunSummary } from '../../worker/run-service.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { engine } from './engine.ts';
import { useFocus } from './focus.ts';
import { useOutcome, type Outcome, type Picture } from './outcome.ts';
import { abandonLoads, loadTables } from './table-loader.ts';
import { useWorkspace } from './workspace.ts';

const INPUTS = ['query', 'tables', 'dialect', 'delay'] as const;
/** Stepping both sides ends when one of these changes. */
const COMPARED = [...INPUTS, 'clause', 'partition', 'comparison'] as const;

let running = new AbortController();
let framing = new AbortController();
/** A multiple of the usual budget for matching. The user's raise lasts until the query changes. */
let budget = 1;

/** Keeps the outcome in step with the workspace. A newer edit replaces the run in progress. */
export function startRunner(): void {
  engine.onLoss = (cause) => {
    abandonLoads('all');
    if (cause === 'died')
      halt('The engine stopped unexpectedly, perhaps for lack of memory. Your query and data are safe.');
    // After Stop the query must not run again by itself, but the data pane still needs its tables.
    else if (useOutcome.getState().activity === 'stopped') void loadTables(useWorkspace.getState().tables);
    else rerun();
  };
  useWorkspace.subscribe((now, before) => {
    if (now.query !== before.query) budget = 1;
    // A watermark that the user has just written or changed outranks a delay that they set earlier.
    const isEdit = now.query !== before.query && now.tables === before.tables && now.delay === before.delay;
    if (
      isEdit &&
      now.delay !== undefined &&
      (watermarkIn(now.query) ?? watermarkIn(before.query)) !== watermarkIn(before.query)
    )
      return useWorkspace.setState({ delay: undefined });
    if (INPUTS.some((input) => now[input] !== before[input])) rerun();
    else if (now.clause !== before.clause || now.partition !== before.partition) void reframe();
    if (
      now.lockstep &&
      now.lockstep === before.lockstep &&
      COMPARED.some((part) => now[part] !== before[part])
    )
      useWorkspace.setState({ lockstep: undefined });
  });
  rerun();
}

export function watermarkIn(sql: string): string | undefined {
  return /\bWATERMARK\s+FOR\b[^,)]*/i.exec(sql)?.[0];
}

export function rerun(): void {
  running.abort();
  running = new AbortController();
  useOutcome.setState({ activity: 'working', isCurrent: false, progress: undefined });
  run(useWorkspace.getState(), running.signal).catch((error: unknown) => {
    halt(`Rowex failed on this input, which is its own fault: ${String(error)}`);
  });
}

export function rerunWithMoreBudget(): void {
  budget *= 10;
  rerun();
}

export function stop(): void {
  halt('Stopped. Edit the query, or run it again.');
}

function halt(obstacle: string): void {
  running.abort();
  abandonLoads('unfinished');
  useOutcome.setState({
    activity: 'stopped',
    isCurrent: false,
    progress: undefined,
    problem: undefined,
    obstacle,
  });
}

async function run(workspace: Workspace, signal: AbortSignal): Promise<void> {
  await loadTables(workspace.tables);
  const { query: sql, dialect, delay } = workspace;
  const { picture: shown, tables: loaded } = useOutcome.getState();
  const tables = tablesToRun(workspace.tables, loaded);
  const options: AskOptions = { signal, onProgress: (progress) => useOutcome.setState({ progress }) };
  const answer = await engine.ask(
    'run',
    { sql, dialect, delay, tables, budget, keep: shown ? [shown.run.id] : [] },
    options,
  );
  const picture = answer?.run && (await frame(answer.run, sql, signal));
  if (!answer || signal.aborted) return;

  const obstacle = answer.problem?.code === 'UNKNOWN_TABLE' ? missingData(workspace, loaded) : undefined;
  if (picture) useFocus.setState({ hovered: null, selected: null });
  useOutcome.setState({
    activity: 'idle',
    progress: undefined,
    isCurrent: picture !== undefined,
    problem: answer.problem && !obstacle ? { ...answer.problem, sql } : undefined,
    obstacle,
    ...(picture && { picture }),
    // A query that does not parse says nothing about the table's name.
    ...((picture ?? answer.borrowedName) && { borrowedName: answer.borrowedName }),
  });
}

export function tablesToRun(tables: Workspace['tables'], loaded: Outcome['tables']): RunRequest['tables'] {
  return tables.filter(({ id }) => loaded[id]?.status.kind !== 'blank').map(({ id, name }) => ({ id, name }));
}

/** An unknown table is no fault of the query while a table has no readable text. */
function missingData({ tables }: Workspace, loaded: Outcome['tables']): string | undefined {
  const unreadable = tables.find(({ id }) => loaded[id]?.status.kind === 'unreadable');
  if (unreadable)
    return `The table ${tables.length > 1 ? `${quote(unreadable.name)} ` : ''}cannot be read yet. The data pane says why.`;
  const isBlank = tables.every(({ id }) => loaded[id]?.status.kind === 'blank');
  return isBlank ? 'There is no data yet. Paste or type a table in the data pane.' : undefined;
}

/** Picks the clause and the partition to show. Unless the user chose, they stay as they were. */
async function frame(summary: RunSummary, sql: string, signal: AbortSignal): Promise<Picture | undefined> {
  const last = summary.clauseTitles.length - 1;
  if (last < 0) return { run: summary, sql, scene: null };
  const { clause = last, partition } = useWorkspace.getState();
  const shown = useOutcome.getState().picture?.scene?.partition;
  // Where a skip failed, the failure is what there is to see.
  const kept = summary.result && shown ? { label: shown.label, index: shown.index } : {};
  const scene = await engine.ask(
    'scene',
    { run: summary.id, clause: Math.min(clause, last), partition: partition ?? kept },
    { signal },
  );
  return scene && { run: summary, sql, scene };
}

async function reframe(): Promise<void> {
  framing.abort();
  framing = new AbortController();
  const shown = useOutcome.getState().picture;
  const picture = shown && (await frame(shown.run, shown.sql, framing.signal));
  if (!picture || useOutcome.getState().picture?.run !== picture.run) return;
  if (picture.scene?.clause !== shown.scene?.clause) useFocus.setState({ hovered: null, selected: null });
  useOutcome.setState({ picture });
}
