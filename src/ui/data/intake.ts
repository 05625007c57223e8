import { LIMITS } from '../../engine/limits.ts';
import { quote } from '../../engine/wording.ts';
import type { WorkspaceTable } from '../../workspace/workspace.ts';
import { engine } from '../state/engine.ts';
import { changeTable, freeName } from '../state/tables.ts';

import { keepSnapshot } from '../state/workspace.ts';

/** What was settled about the old text, such as types, says nothing about the new. */
export function replaceTable(table: WorkspaceTable, text: string, name = table.name): void {
  keepSnapshot();
  changeTable(table.id, { text, name, options: {} });
}

/** Gives a message if the file cannot be opened. The table then stays as it was. */
export async function openFile(
  table: WorkspaceTable,
  file: File,
  mayRename: boolean,
): Promise<string | undefined> {
  if (file.size > LIMITS.tableCharacters) {
    return `${quote(file.name)} is larger than the limit of ${LIMITS.tableCharacters / 2 ** 20} MB.`;
  }
  try {
    const opened = await engine.openFile(file);
    const name = file.name.replace(/\.[^.]*$/, '').replace(/[^\p{L}\p{N}]+/gu, '_');
    if (opened)
      replaceTable(
        table,
        opened.text,
        mayRename && /^\p{L}/u.test(name) ? freeName(name, table.id) : table.name,
      );
    return undefined;
  } catch (error) {
    return `${quote(file.name)} cannot be opened. ${error instanceof Error ? error.message : ''}`;
  }
}
