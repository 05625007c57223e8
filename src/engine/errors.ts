import type { Span } from './span.ts';

/** A query that was refused (`compile`) or that failed on its data (`runtime`). */
export class QueryError extends Error {
  override readonly name = 'QueryError';
  readonly phase: 'compile' | 'runtime';
  readonly code: string;
  readonly span: Span;
  /** Where `span` starts, counted from 1. Set by the library's `run`. */
  line?: number;
  column?: number;

  constructor(phase: 'compile' | 'runtime', code: string, message: string, span: Span) {
    super(message);
    this.phase = phase;
    this.code = code;
    this.span = span;
  }
}

/** Something to say about a place in the query: a warning, or a reason to refuse it. */
export interface Remark {
  readonly code: string;
  readonly message: string;
  readonly span: Span;
}

/** A fault in a value, raised by code that does not know where in the query it was called from. */
export class ValueError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export function refuse(code: string, message: string, span: Span): never {
  throw new QueryError('compile', code, message, span);
}

/** Gives a `ValueError` its place in the query. Any other error is returned as it is. */
export function locate(error: unknown, phase: QueryError['phase'], span: Span): unknown {
  return error instanceof ValueError ? new QueryError(phase, error.code, error.message, span) : error;
}

/** Runs a step of compiling, and turns its `ValueError` into a refusal at `span`. */
export function refuseAt<T>(span: Span, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw locate(error, 'compile', span);
  }
}
