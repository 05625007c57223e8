import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import sirv from 'sirv';
import { CONTENT_SECURITY_POLICY } from './content-security-policy.ts';

export const LOOPBACK = '127.0.0.1';

/** Serves the files in `folder`, and nothing else, to this machine alone. */
export async function servePage(folder: string, port: number): Promise<Server> {
  const serveFile = sirv(folder, { etag: true });
  const server = createServer((request, response) => {
    // The page has the policy in a meta tag too, but only a header reaches its workers.
    response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    serveFile(request, response);
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return server;
}
