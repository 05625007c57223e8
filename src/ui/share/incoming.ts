import { LIMITS } from '../../engine/limits.ts';
import { quote } from '../../engine/wording.ts';
import {
  isWorkspaceFileName,
  LINK_PREFIX,
  fragmentOfLink,
  looksLikeWorkspaceFile,
  withPlainSlashes,
} from '../../workspace/address.ts';
import { engine } from '../state/engine.ts';
import { openWorkspace } from '../state/workspace.ts';
import { reasonOf, tell } from './notice.ts';

const LONG_WAIT = 500;

/** Opens a file or the fragment of a link, or says why not and leaves the work as it is. */
export async function openShared(source: Blob | string): Promise<boolean> {
  const subject =
    source instanceof File ? quote(source.name) : source instanceof Blob ? 'This text' : 'This link';
  const slow = setTimeout(() => tell('note', 'Opening the workspace…'), LONG_WAIT);
  try {
    if (source instanceof Blob && source.size > LIMITS.tableCharacters)
      throw new Error(`It is larger than the limit of ${LIMITS.tableCharacters / 2 ** 20} MB.`);
    const opened = await engine.ask('openShared', { source });
    if (!opened) throw new Error('The engine stopped while reading it.');
    if ('problem' in opened) throw new Error(opened.problem);
    openWorkspace(opened.workspace, 'user');
    // A reload must not take the address, a lesson's say, for what to show.
    forgetFragment();
    return true;
  } catch (error) {
    tell('error', `${subject} cannot be opened. ${reasonOf(error)}`);
    return false;
  } finally {
    clearTimeout(slow);
  }
}

export function forgetFragment(): void {
  if (!location.hash) return;
  history.replaceState(null, '', location.pathname + location.search);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Takes a link out of the address bar, where a reload would open it again over later edits. */
export function takeLinkFromAddress(): string | undefined {
  const hash = withPlainSlashes(location.hash);
  if (!hash.startsWith(LINK_PREFIX)) return undefined;
  forgetFragment();
  return fragmentOfLink(hash) ?? hash;
}

/** What a paste, a drop or a file picker brings. */
type Delivery = Partial<Pick<DataTransfer, 'getData'> & Pick<HTMLInputElement, 'files'>> | null;

function sharedIn(data: Delivery): Blob | string | undefined {
  const file = Array.from(data?.files ?? []).find(({ name }) => isWorkspaceFileName(name));
  const text = data?.getData?.('text/plain') ?? '';
  return file ?? fragmentOfLink(text) ?? (looksLikeWorkspaceFile(text) ? new Blob([text]) : undefined);
}

/** The listeners capture, so that the editor and the data pane never take a link for their own text. */
export function listenForShared(): void {
  const take = (event: Event, data: Delivery): void => {
    const source = sharedIn(data);
    if (source === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    // A pane that lit up for the drop is waiting to hear that it is over.
    if (event.type === 'drop') event.target?.dispatchEvent(new DragEvent('dragleave', { bubbles: true }));
    void openShared(source);
  };
  addEventListener('paste', (event) => take(event, event.clipboardData), true);
  addEventListener('drop', (event) => take(event, event.dataTransfer), true);
  addEventListener('change', (event) => take(event, event.target as HTMLInputElement), true);
  addEventListener('hashchange', () => {
    const fragment = takeLinkFromAddress();
    if (fragment) void openShared(fragment);
  });

  // Left to the browser, a dropped file would take the place of the page.
  addEventListener(
    'dragover',
    (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
  );
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    void file
      .slice(0, 100)
      .text()
      .then((start) => {
        if (looksLikeWorkspaceFile(start)) void openShared(file);
        else
          tell(
            'note',
            `${quote(file.name)} is no workspace file. To read it as a table, drop it on the data pane.`,
          );
      });
  });
}
