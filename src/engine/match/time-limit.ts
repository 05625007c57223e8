import type { Environment } from '../compile/evaluate.ts';
import type { Clause } from '../compile/plan.ts';
import { dateOf, addMonths } from '../values/calendar.ts';
import { readerOf } from '../values/column.ts';
import { add, type Exact } from '../values/exact.ts';

/** WITHIN: how late a row of the current attempt may be. A row exactly at the limit is allowed. */
export class TimeLimit {
  private readonly within: NonNullable<Clause['within']>;
  private readonly timeAt: (row: number) => Exact | null;
  private deadline: Exact = -Infinity;

  constructor({ within, orderBy }: Clause, { rows }: Environment) {
    this.within = within!;
    this.timeAt = readerOf(rows.column(orderBy[0].column)) as (row: number) => Exact | null;
  }

  begin(start: number): void {
    const time = this.timeAt(start);
    const { length, isInMonths } = this.within;
    if (time === null) this.deadline = -Infinity;
    else if (!isInMonths) this.deadline = add(time, length);
    else {
      const { year, month } = dateOf(time);
      const passesYear9999 = year + (month - 1 + Number(length)) / 12 >= 10_000;
      this.deadline = passesYear9999 ? Infinity : addMonths(time, Number(length));
    }
  }

  admits(row: number): boolean {
    const time = this.timeAt(row);
    return time !== null && time <= this.deadline;
  }
}
