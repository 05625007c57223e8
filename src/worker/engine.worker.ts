import { expose } from 'comlink';
import type { Progress } from '../engine/work.ts';
import { fileToText } from '../formats/files.ts';
import { Jobs } from './jobs.ts';
import { createAnswerer, type QuestionName } from './questions.ts';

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
  async openFile(file: Blob, encoding?: string): ReturnType<typeof fileToText> {
    return fileToText(new Uint8Array(await file.arrayBuffer()), encoding);
  },
};

export type Door = typeof door;

expose(door);
