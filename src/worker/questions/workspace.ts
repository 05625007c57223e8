import type { Work } from '../../engine/work.ts';
import type * as Sharing from '../../workspace/sharing.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { Topic, type Services } from '../services.ts';

export interface ShareRequest {
  readonly workspace: Workspace;
  /** The tables that the worker has read, and that therefore come without their text. */
  readonly readIds: readonly number[];
  /** The run of this very workspace, if there is one, and what the views show of it. */
  readonly shown?: { readonly run: number; readonly clause?: number; readonly partition?: number };
  /** The address of the page. */
  readonly base: string;
}

const load = (): Promise<typeof Sharing> => import('../../workspace/sharing.ts');

/** About links and files. Compressing is asynchronous, so some of this work ends in a promise. */
export class WorkspaceQuestions extends Topic {
  /** The link is null if it is past the limit, and the answer undefined if there is no such excerpt. */
  async shareLink(
    request: ShareRequest & { extent: Sharing.Extent },
  ): Promise<Work<Promise<{ link: string | null }> | undefined>> {
    const { contentsOf, excerptOf, linkOf } = await load();
    const known = knowledgeOf(this.services, request);
    return (function* () {
      const contents = yield* excerptOf(yield* contentsOf(request.workspace, known), request.extent, known);
      return contents && (yield* linkOf(contents, request.base)).then((link) => ({ link }));
    })();
  }

  async shareFile(request: ShareRequest): Promise<Work<Blob>> {
    const { contentsOf, fileOf } = await load();
    const known = knowledgeOf(this.services, request);
    return (function* () {
      return yield* fileOf(yield* contentsOf(request.workspace, known));
    })();
  }

  /** `failure` stands in for the result if there is none. */
  async shareMarkdown(
    request: ShareRequest & { link: string | null; failure: string },
  ): Promise<Work<string>> {
    const { contentsOf, writeMarkdown } = await load();
    const known = knowledgeOf(this.services, request);
    return (function* () {
      const contents = yield* contentsOf(request.workspace, known);
      return writeMarkdown(contents, known.result ?? request.failure, request.link);
    })();
  }

  /** `source` is a file, or the fragment of a link. */
  async openShared({ source }: { source: Blob | string }): Promise<Work<Sharing.Opened>> {
    const { fileInLink, openFile, problemOf } = await load();
    const json = await (typeof source === 'string' ? fileInLink(source).catch(problemOf) : source.text());
    return (function* () {
      return typeof json === 'string' ? yield* openFile(json) : json;
    })();
  }
}

function knowledgeOf({ tables, runs }: Services, { shown, readIds }: ShareRequest): Sharing.Knowledge {
  const read = new Map(readIds.map((id) => [id, tables.get(id)]));
  // A table that has been dropped since would otherwise be shared as an empty one.
  if ([...read.values()].includes(undefined)) throw new Error('The data is still being read. Try again.');
  const script = runs.get(shown?.run)?.script;
  const run = shown?.clause === undefined ? undefined : script?.clauseRuns[shown.clause];
  return {
    tableOf: (id) => read.get(id),
    result: script?.result,
    shown: run && shown?.partition !== undefined ? { run, partition: shown.partition } : undefined,
  };
}
