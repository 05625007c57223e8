import { expose } from 'comlink';
import { rememberArrangements } from '../engine/execute/arrangement.ts';
import type { Progress } from '../engine/work.ts';
import type { FileText } from '../formats/files.ts';
import { Jobs } from './jobs.ts';
import { createAnswerer, type QuestionName } from './questions.ts';

rememberArrangements();

const jobs = new Jobs();
const answerTo = createAnswerer();

const door = {
  async ask(ticket: number, name: QuestionName, question: unknown): Promise<unknown> {
    return jobs.run(ticket, () => answerTo(name, question));
  },
  drop(ticket: number): void {
    jobs.drop(ticket);
  },
  listen(onProgress: (ticket: number, progress: Progress) => void): void {
    jobs.onProgress = onProgress;
  },
  /** Takes a lock and never lets go, so that the page can tell by it when the worker is gone. */
  holdLock(name: string): Promise<void> {
    return new Promise((held) => void navigator.locks.request(name, () => new Promise(() => held())));
  },
  async openFile(file: Blob, encoding?: string, sheet?: string): Promise<FileText> {
    const { fileToText } = await import('../formats/files.ts');
    return fileToText(new Uint8Array(await file.arrayBuffer()), encoding, sheet);
  },
};

export type Door = typeof door;

expose(door);
