import type { Workspace } from '../../workspace/workspace.ts';
import { showDocument, useWorkspace, type Origin } from '../state/workspace.ts';
import { RECORD_PREFIX, newId, quietly, readRecords, type SavedRecord } from './records.ts';
import { save, unsaved } from './shelf.ts';

const TAB_KEY = 'rowex.tab';

/** The record that this tab shows. Only one tab owns a record: any other saves its edits as a new one. */
interface Place {
  readonly id: string;
  readonly isOwn: boolean;
}

let place: Place = { id: newId(), isOwn: true };
/** The workspace as it was opened, for as long as it is a shipped one that nobody has edited. */
let shipped: Workspace | undefined = useWorkspace.getState();

/** Whether the record is the user's own work, as it is from the first edit outside a lesson. */
let isDraft = false;

export function shownRecordId(): string {
  return place.id;
}

function moveTo(next: Place): void {
  place = next;
  quietly(() => sessionStorage.setItem(TAB_KEY, JSON.stringify(next)));
}

/** What this tab showed last or, in a new tab, the latest draft. */
export function lastVisit(): (SavedRecord & Place) | undefined {
  const last = quietly(() => JSON.parse(sessionStorage.getItem(TAB_KEY)!) as Place | null);
  const records = readRecords();
  const record = records.find(({ id }) => id === last?.id) ?? records.find(({ kind }) => kind === 'draft');
  // A duplicated tab starts with a copy of the session's storage, so only a reload proves to be the owner.
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const isOwn = record?.id === last?.id && last?.isOwn === true && navigation?.type === 'reload';
  return record && { ...record, isOwn };
}

/** Goes on with a saved workspace. */
export function resume({ id, isOwn, kind }: SavedRecord & Place, workspace: Workspace): void {
  moveTo({ id, isOwn });
  shipped = kind === 'shipped' ? workspace : undefined;
  isDraft = kind === 'draft';
  showUnsaved(workspace);
}

let isPaused = false;

/** Changes the store without counting that as an edit. */
export function showUnsaved(workspace: Workspace): void {
  isPaused = true;
  showDocument(workspace);
  isPaused = false;
}

/** Leaves the displaced workspace in its record, and gives the next one a record of its own. */
export function beginRecord(workspace: Workspace, origin: Origin): void {
  // An untouched shipped workspace is not worth keeping, so its record is used again.
  moveTo({ id: shipped && place.isOwn ? place.id : newId(), isOwn: true });
  shipped = origin === 'shipped' ? workspace : undefined;
  isDraft = origin === 'user';
}

export function takeSnapshot(): void {
  if (!shipped) save(newId(), 'snapshot', useWorkspace.getState());
}

function isEdited(now: Workspace, opened: Workspace): boolean {
  const secondQuery = ({ comparison }: Workspace): unknown =>
    comparison?.kind === 'query' && comparison.query;
  return (
    now.query !== opened.query ||
    now.tables !== opened.tables ||
    now.expected !== opened.expected ||
    secondQuery(now) !== secondQuery(opened)
  );
}

function isInLesson(): boolean {
  return location.hash.startsWith('#lesson/');
}

function saveShown(): void {
  const workspace = useWorkspace.getState();
  if (shipped && isEdited(workspace, shipped)) shipped = undefined;
  moveTo(place.isOwn ? place : { id: newId(), isOwn: true });
  isDraft ||= !shipped && !isInLesson();
  save(place.id, shipped ? 'shipped' : isDraft ? 'draft' : 'exercise', workspace);
}

export function startAutosave(): void {
  useWorkspace.subscribe(() => isPaused || saveShown());
  // Another tab has deleted the record that this one shows.
  addEventListener('storage', ({ key, newValue }) => {
    if (key === RECORD_PREFIX + place.id && newValue === null && !shipped) saveShown();
  });
  addEventListener('beforeunload', (event) => {
    if ([...unsaved.values()].some(({ kind }) => kind !== 'shipped')) event.preventDefault();
  });
}
