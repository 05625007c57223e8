import { useEffect, useState } from 'react';
import { EngineClient } from '../../worker/client.ts';
import type { Answer, Question, QuestionName } from '../../worker/questions.ts';

export const engine = new EngineClient();

export interface Answered<Name extends QuestionName> {
  /** The latest that has come, which may be to an earlier question. */
  readonly answer?: Answer<Name>;
  /** The question that `answer` is to. */
  readonly asked?: Question<Name>;
  readonly isCurrent: boolean;
}

/** Keeps asking the worker as the question changes. The last answer stays meanwhile, so nothing flickers. */
export function useAnswer<Name extends QuestionName>(
  name: Name,
  question: Question<Name> | null,
): Answered<Name> {
  const key = JSON.stringify(question);
  const [latest, setLatest] = useState<{ key: string; asked: Question<Name>; answer: Answer<Name> }>();
  const [fault, setFault] = useState<unknown>();
  useEffect(() => {
    const asked = JSON.parse(key) as Question<Name> | null;
    if (asked === null) return undefined;
    const controller = new AbortController();
    engine.ask(name, asked, { signal: controller.signal }).then((answer) => {
      if (answer !== undefined) setLatest({ key, asked, answer });
    }, setFault);
    return () => controller.abort();
  }, [name, key]);
  // Thrown here so that the pane's boundary shows it.
  if (fault !== undefined) throw fault;
  return { answer: latest?.answer, asked: latest?.asked, isCurrent: latest?.key === key };
}
