/** A growing list of 32-bit integers, for what has one entry for each row or match. */
export class IntList {
  length = 0;
  private items = new Int32Array(16);

  push(item: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = item;
  }

  get(index: number): number {
    return this.items[index];
  }

  /** Shares its memory with the list. */
  toArray(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}

/** The first index from `from` up to `to` at which `isReached` holds, given that it holds from there on. */
export function firstWhere(from: number, to: number, isReached: (index: number) => boolean): number {
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (isReached(middle)) to = middle;
    else from = middle + 1;
  }
  return from;
}
