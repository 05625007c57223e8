import { create } from 'zustand';
import { LIMITS } from '../../engine/limits.ts';
import { quote } from '../../engine/wording.ts';
import type { FileText } from '../../formats/files.ts';
import { makesSeveralTables, splitTableAndQuery } from '../../formats/sniff.ts';
import type { WorkspaceTable } from '../../workspace/workspace.ts';
import { engine } from '../state/engine.ts';
import { rewriteTable, useTableReport } from '../state/table-changes.ts';
import { changeTable, freeName } from '../state/tables.ts';
import { keepSnapshot, setQuery, useWorkspace } from '../state/workspace.ts';

/** What was settled about the old text, such as types, says nothing about the new. */
export function replaceTable(table: WorkspaceTable, text: string, name = table.name): void {
  keepSnapshot();
  changeTable(table.id, { text, name, options: {} });
}

const CLAUSE = /\bMATCH_RECOGNIZE\s*\([^]*\bPATTERN\s*\(/i;

/** SQL that only makes one table is a table like any other. Returns whether the text was more than that. */
function takeAsQuery(table: WorkspaceTable, text: string): boolean {
  if (text.length > LIMITS.scriptCharacters) return false;
  const both = splitTableAndQuery(text);
  if (both) {
    replaceTable(table, both.table);
    sendToEditor(both.query, 'The query under that table went to the editor');
  } else if (CLAUSE.test(text)) sendToEditor(text, 'That was a query, so it went to the editor');
  else if (makesSeveralTables(text)) {
    const hasQuery = /;\s*(?:select|with)\s/i.test(text);
    const script = hasQuery
      ? text
      : `${text.trimEnd().replace(/;?$/, ';')}\n\n${useWorkspace.getState().query}`;
    sendToEditor(script, 'That script makes several tables, so it went to the editor');
  } else return false;
  return true;
}

function sendToEditor(query: string, what: string): void {
  keepSnapshot();
  setQuery(query);
  useTableReport.setState({
    report: { tone: 'note', text: `${what}, where undo brings the old query back.` },
  });
}

/** Takes what was pasted or dropped. One value goes into `cell`, if the user is on one. */
export function takeIn(
  table: WorkspaceTable,
  text: string | undefined,
  file: File | undefined,
  cell?: { row: number; column: number },
): void {
  useTableReport.setState({ report: undefined });
  if (!text) return void (file && openFile(table, file));
  if (takeAsQuery(table, text)) return;
  if (cell && text.length < 1000 && !/[\t\r\n]/.test(text.trim()))
    rewriteTable(table.id, { kind: 'cell', ...cell, value: text.trim() });
  else replaceTable(table, text);
}

type OpenedFile = FileText & { readonly file: File; readonly table: number };

const useLatestFile = create<{ readonly opened?: OpenedFile }>(() => ({}));

/** The file that the table's text came from, as long as it could be read again without losing an edit. */
export function useOpenedFile({ id, text }: WorkspaceTable): OpenedFile | undefined {
  return useLatestFile(({ opened }) => (opened?.table === id && opened.text === text ? opened : undefined));
}

/** If the file cannot be opened, the pane says why, and the table stays as it was. */
export async function openFile(
  table: WorkspaceTable,
  file: File,
  choice: Pick<FileText, 'encoding' | 'sheet'> = {},
): Promise<void> {
  const tell = (tone: 'error' | 'note', text: string): void =>
    useTableReport.setState({ report: { tone, text } });
  if (file.size > LIMITS.tableCharacters)
    return tell(
      'error',
      `${quote(file.name)} is larger than the limit of ${LIMITS.tableCharacters / 2 ** 20} MB.`,
    );
  try {
    const opened = await engine.openFile(file, choice);
    // Taking a large text from the worker and handing it back are two copies, too long for one task.
    await new Promise((resolve) => setTimeout(resolve));
    useTableReport.setState({ report: undefined });
    if (!opened || takeAsQuery(table, opened.text)) return;
    useLatestFile.setState({ opened: { ...opened, file, table: table.id } });
    replaceTable(table, opened.text, nameFor(table, file));
    if (opened.otherSheets?.length)
      tell('note', `This is the sheet ${quote(opened.sheet!)}. Click “read as” to pick another.`);
  } catch (error) {
    useLatestFile.setState({ opened: { file, table: table.id, text: table.text, encoding: 'encoding' } });
    tell('error', `${quote(file.name)} cannot be opened. ${error instanceof Error ? error.message : ''}`);
  }
}

/** A table takes its file's name, unless a query may rely on the one that it has. */
function nameFor(table: WorkspaceTable, file: File): string {
  const name = file.name.replace(/\.[^.]*$/, '').replace(/[^\p{L}\p{N}]+/gu, '_');
  const mayRename = useWorkspace.getState().tables.length === 1 || table.text === '';
  return mayRename && /^\p{L}/u.test(name) ? freeName(name, table.id) : table.name;
}
