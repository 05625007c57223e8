import { analyse } from 'chardet';
import { quote } from '../engine/wording.ts';
import { TableError, checkLength } from './table-error.ts';

export interface FileText {
  readonly text: string;
  /** The encoding that the bytes were read in. A workbook has none. */
  readonly encoding?: string;
  /** For a workbook, the sheet that was read, and the others that hold data. */
  readonly sheet?: string;
  readonly otherSheets?: readonly string[];
}

const SAMPLE_BYTES = 262_144;
const ZIP_SIGNATURE = [0x50, 0x4b, 3, 4];

/** The text of a file, in the given encoding or else the likeliest. A sheet of an .xlsx file becomes CSV. */
export async function fileToText(bytes: Uint8Array, encoding?: string, sheet?: string): Promise<FileText> {
  checkLength(bytes.length);
  if (ZIP_SIGNATURE.every((byte, at) => bytes[at] === byte))
    return (await import('./workbook.ts')).workbookToText(bytes, sheet);
  const label = encoding ?? likeliestEncoding(bytes.subarray(0, SAMPLE_BYTES));
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    // Without `stream`, Node 20 reads windows-1252 as Latin-1 and loses the euro sign.
    return { text: decoder.decode(bytes, { stream: true }) + decoder.decode(), encoding: decoder.encoding };
  } catch {
    throw new TableError(
      `The file cannot be read as ${quote(label)}. Name its encoding, or save it as UTF-8.`,
    );
  }
}

/** Every encoding fits plain ASCII, so UTF-8 comes first wherever it is among the candidates. */
function likeliestEncoding(sample: Uint8Array): string {
  const candidates = analyse(sample).map(({ name }) => name);
  return candidates.includes('UTF-8') ? 'UTF-8' : candidates[0];
}
