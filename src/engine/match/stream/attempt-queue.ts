import type { Attempt } from './attempt.ts';

/**
 * A binary heap by start row. Among attempts with one start, the layout of the array decides which
 * becomes the match, so every move here is the one that Java's PriorityQueue makes.
 */
export class AttemptQueue {
  /** Valid up to `size`. The array is never shortened, since queues are refilled for every row. */
  readonly items: Attempt[] = [];
  size = 0;

  get top(): Attempt {
    return this.items[0];
  }

  toArray(): Attempt[] {
    return this.items.slice(0, this.size);
  }

  add(attempt: Attempt): void {
    const { items } = this;
    let at = this.size++;
    for (; at > 0 && attempt.start < items[(at - 1) >> 1].start; at = (at - 1) >> 1)
      items[at] = items[(at - 1) >> 1];
    items[at] = attempt;
  }

  pop(): Attempt {
    const { top } = this;
    this.sink(0, this.items[--this.size]);
    return top;
  }

  removeBefore(row: number, onRemoved: (attempt: Attempt) => void): void {
    const { items, size } = this;
    if (size === 0 || this.top.start >= row) return;
    this.size = 0;
    for (let i = 0; i < size; i++) {
      if (items[i].start < row) onRemoved(items[i]);
      else items[this.size++] = items[i];
    }
    for (let at = (this.size >> 1) - 1; at >= 0; at--) this.sink(at, items[at]);
  }

  private sink(from: number, attempt: Attempt): void {
    const { items, size } = this;
    let at = from;
    for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && items[child + 1].start < items[child].start) child++;
      if (items[child].start >= attempt.start) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = attempt;
  }
}
