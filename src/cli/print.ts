import { once } from 'node:events';
import { printable } from '../formats/terminal-text.ts';

export async function print(chunks: readonly string[]): Promise<void> {
  for (const chunk of chunks) {
    // A file or a pipe gets the data as it is. A terminal would obey its control characters.
    const text = process.stdout.isTTY ? chunk.split('\n').map(printable).join('\n') : chunk;
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
  }
}
