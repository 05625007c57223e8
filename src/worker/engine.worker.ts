import { expose } from 'comlink';
import type { Progress, Work } from '../engine/work.ts';
import { fileToText } from '../formats/files.ts';
import { Jobs } from './jobs.ts';
import { createAnswerer, type QuestionName } from './questions.ts';

const jobs = new Jobs();
const answerTo = createAnswerer();

function isWork(answer: unknown): answer is Work<unknown> {
  return typeof answer === 'object' && answer !== null && Symbol.toStringTag in answer && 'next' in answer;
}

const door = {
  async ask(ticket: number, name: QuestionName, question: unknown): Promise<unknown> {
    const answer = answerTo(name, question);
    return isWork(answer) ? jobs.drive(ticket, answer) : answer;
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
