import { DAY, MINUTE } from '../../job/duration';
import { loadLuxon } from './on-demand';
import { InvalidValue } from './value';

const MOST_DAYS_KEPT = 50_000;

/** Converts between instants and a zone's clocks. Asking Intl is slow, so it asks once a day. */
export class Zone {
  private readonly rules;
  private readonly midnightOffsets = new Map<number, number>();

  constructor(private readonly name: string) {
    this.rules = loadLuxon().IANAZone.create(name);
  }

  offsetAt(instant: number): number {
    const day = Math.floor(instant / DAY);
    const offset = this.offsetAtMidnight(day);
    return offset === this.offsetAtMidnight(day + 1) ? offset : this.lookUp(instant);
  }

  instantOf(shown: number): number | InvalidValue {
    const day = Math.floor(shown / DAY);
    const before = this.offsetAtMidnight(day - 1);
    const after = this.offsetAtMidnight(day + 2);
    if (before === after) return shown - before;
    const [offset, other] = [before, after].filter((at) => this.offsetAt(shown - at) === at);
    if (offset === undefined) {
      return new InvalidValue(
        `Clocks in ${this.name} skipped this time. Check the column's \`timezone\`.`,
      );
    }
    if (other === undefined) return shown - offset;
    return new InvalidValue(
      `Clocks in ${this.name}, the column's \`timezone\`, showed this time twice. Add its offset in \`transform\`.`,
    );
  }

  private offsetAtMidnight(day: number): number {
    let offset = this.midnightOffsets.get(day);
    if (offset === undefined) {
      if (this.midnightOffsets.size >= MOST_DAYS_KEPT) this.midnightOffsets.clear();
      this.midnightOffsets.set(day, (offset = this.lookUp(day * DAY)));
    }
    return offset;
  }

  private lookUp(instant: number): number {
    return Math.round(this.rules.offset(instant) * MINUTE);
  }
}
