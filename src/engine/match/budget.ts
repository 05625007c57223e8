/** Units of work that matching may still do. One unit is about one simple step of a matcher. */
export class Budget {
  /** Matchers subtract from this, and pause when it is used up. It is a few milliseconds' worth. */
  fuel = 0;
  private reserve = 0;
  private readonly units: number;

  constructor(units: number) {
    this.units = units;
    this.renew();
  }

  /** Starts over with the whole budget. */
  renew(): void {
    this.reserve = this.units;
    this.refuel();
  }

  /** Call after a pause. Returns false if the whole budget is spent. */
  refuel(): boolean {
    // `| 0` keeps the fuel a small integer, which the matchers' inner loops depend on for speed.
    const amount = Math.ceil(Math.min(this.reserve, FUEL_PER_SLICE - this.fuel)) | 0;
    this.reserve -= amount;
    this.fuel += amount;
    return this.fuel > 0;
  }
}

const FUEL_PER_SLICE = 200_000;
