import { existsSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { quote } from '../engine/wording.ts';
import { Failure, UsageFailure } from './failure.ts';
import { parseFlags } from './flags.ts';
import { LOOPBACK, servePage } from './page-server.ts';

/** A browser keeps saved work by address, so the port should be the same each time. */
export const USUAL_PORT = 7693;
const ANY_FREE_PORT = 0;
const PAGE_FOLDER = fileURLToPath(new URL('../../page', import.meta.url));

/** `rowex`: serves the page until it is interrupted. */
export async function serveCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseFlags(args, { port: { type: 'string' } });
  if (positionals.length > 0) throw new UsageFailure(`Serving takes no ${quote(positionals[0])}.`);
  if (values.port !== undefined && !(/^\d+$/.test(values.port) && Number(values.port) < 2 ** 16))
    throw new UsageFailure(`\`--port\` takes a number from 0 to 65535, not ${quote(values.port)}.`);
  if (!existsSync(join(PAGE_FOLDER, 'index.html')))
    throw new Failure('rowex: The page is not built. Run `npm run build`.');

  const server = await (values.port === undefined
    ? listen(USUAL_PORT).catch(() => listen(ANY_FREE_PORT))
    : listen(Number(values.port)));
  const { port } = server.address() as AddressInfo;
  process.stdout.write(`Rowex is at http://${LOOPBACK}:${port}/ (Ctrl+C stops it)\n`);
}

async function listen(port: number): Promise<Server> {
  try {
    return await servePage(PAGE_FOLDER, port);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${message})`;
    throw new Failure(`rowex: Port ${port} ${reason}. Choose another with \`--port\`.`);
  }
}
