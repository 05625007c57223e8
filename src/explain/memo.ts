/** Keeps what is computed for an object, such as a run, as long as that object lives. */
export function perObject<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key)!;
  };
}

/** Keeps the latest result alone, for what is asked again and again until the user moves on. */
export class Latest<Value> {
  private entry?: { readonly key: string; readonly value: Value };

  get(key: unknown, compute: () => Value): Value {
    const text = JSON.stringify(key);
    if (this.entry?.key !== text) this.entry = { key: text, value: compute() };
    return this.entry.value;
  }
}
