// Storage may be denied or full. What is kept here then lasts as long as the page does.

type Area = 'localStorage' | 'sessionStorage';

export function readStored(area: Area, key: string): unknown {
  try {
    return JSON.parse(window[area].getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

export function store(area: Area, key: string, value: unknown): void {
  try {
    // If the new value does not fit, the old one must not stand in for it.
    window[area].removeItem(key);
    if (value !== undefined) window[area].setItem(key, JSON.stringify(value));
  } catch {
    return;
  }
}
