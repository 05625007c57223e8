import { readTable } from '../dist/lib/index.js';
import { checksumOf, print, query, rounded, takeTurns, typical } from './measure.js';
import { loadYardstick } from './yardstick.js';

export default async function engine() {
  const report = {};
  let product = 1;
  for (const workload of typical) {
    const { name, rows, csv, sql } = workload;
    const text = csv(rows);
    const [yardstick, rowex] = await takeTurns(
      await loadYardstick(workload, text),
      query(sql, readTable(text), checksumOf(name, rows)),
    );
    product *= rowex / yardstick;
    report[name] = {
      'yardstick (ms)': rounded(yardstick, 0),
      'Rowex (ms)': rounded(rowex, 0),
      ratio: rounded(rowex / yardstick),
    };
  }
  report['geometric mean'] = { ratio: rounded(product ** (1 / typical.length)) };
  print('Typical workloads at a million rows. Goal: a mean ratio of at most 1, and none above 6.', report);
}
