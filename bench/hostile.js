import { readTable } from '../dist/lib/index.js';
import { checksumOf, hostile, print, query, rounded, takeTurns, wShape } from './measure.js';
import { loadYardstick } from './yardstick.js';

export default async function hostilePatterns() {
  const runYardstick = await loadYardstick(wShape);
  const report = {};
  for (const { name, rows, csv, sql } of hostile) {
    const jobs = [rows, rows / 10].map((size) => query(sql, readTable(csv(size)), checksumOf(name, size)));
    const [yardstick, whole, tenth] = await takeTurns(runYardstick, ...jobs);
    report[name] = {
      rows,
      'Rowex (ms)': rounded(whole, 1),
      ratio: rounded(whole / yardstick),
      'growth for 10x rows': rounded(whole / tenth, 1),
    };
  }
  print(
    'Hostile workloads, against the yardstick of w-shape. Goal: a ratio of at most 4, and without history a growth of at most 13.',
    report,
  );
}
