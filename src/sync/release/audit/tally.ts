// Counts one column's changes by what became of the value. It judges nothing.
import { type Change, isFar, isMove, type Move } from './change';
import { Commonest, Rows, Sample, shortened } from './counters';
import { Extremes, type Steps } from './numbers';
import type { AuditedColumn } from './release';
import { isTime } from './values';

/** A number that moves by less than this share of itself was revised, not replaced. */
const REVISION = 0.1;

/** A number of a row that the table has, which moved far. Leaving zero is like getting a first value. */
export const hasLeapt = (change: Change): change is Move =>
  !change.isNew && isMove(change) && change.from !== 0 && isFar(change);

export const hasFallen = (change: Change): boolean =>
  hasLeapt(change) && change.to >= 0 && change.to < change.from;

export const isOtherNumber = (change: Change): boolean =>
  !change.isNew &&
  isMove(change) &&
  change.from !== 0 &&
  Math.abs(change.to / change.from - 1) > REVISION;

export const isOtherText = ({ isNew, became }: Change): boolean =>
  !isNew && (became === 'text' || became === 'cut');

/** A number that its last value doesn't vouch for. */
export const hasLanded = (change: Change): change is Change & { to: number } =>
  change.to !== undefined && (!isMove(change) || (change.from !== change.to && isFar(change)));

export class ColumnTally {
  /** Updated rows whose value differs, in any way. */
  changed = 0;
  /** Of those: values that came, went, broke, lost digits, or were replaced. */
  filled = 0;
  emptied = 0;
  garbled = 0;
  lostDigits = 0;
  otherNumbers = 0;
  otherText = 0;
  /** Dates and times that moved on. */
  later = 0;
  /** These count rows by their old values. */
  readonly cut = new Rows();
  readonly leapt = new Rows();
  readonly oldValues = new Rows();
  readonly byNewValue = new Commonest();
  /** These count them by their new ones. `slid` are dates that took a neighbour's. */
  readonly slid = new Rows();
  readonly newValues = new Rows();
  readonly byColumn = new Commonest();
  readonly byUnrelatedColumn = new Commonest();
  readonly byNeighbour = new Commonest();
  /** Every value that the column changed to, in new rows of a series too. */
  readonly outcomes = new Rows();

  readonly moves = new Sample<Pick<Move, 'from' | 'to'>>();
  readonly leaps = new Sample<Pick<Move, 'from' | 'to'>>();
  fallen = 0;
  jumped = 0;
  stillHeld = 0;
  readonly inserts = { rows: 0, blank: 0, garbled: 0, byWord: new Commonest() };

  /** One of each sort of step that the profile doesn't allow: in a new row or not, to zero or not. */
  readonly strays: Move[] = [];
  /** Its old numbers, its new ones, and the new ones that no last value vouches for. */
  readonly numbers = { before: new Extremes(), after: new Extremes(), landed: new Extremes() };
  readonly landings = new Sample<number>();

  constructor(
    readonly column: AuditedColumn,
    readonly steps: Steps,
  ) {}

  add(change: Change): void {
    if (change.isHeld) this.stillHeld++;
    if (change.to !== undefined) this.addNumber(change, change.to);
    if (change.isNew) return this.addInsert(change);
    const { became, before, after } = change;
    this.changed++;
    this.outcomes.add(after);
    if (became === 'filled') this.filled++;
    else if (became === 'blank') this.emptied++;
    else if (became === 'garbled') this.garbled++;
    else if (became === 'later') {
      this.later++;
      if (change.neighbour) this.slid.add(after);
    } else if (!isMove(change) || this.addMove(change)) {
      if (became === 'cut') this.cut.add(before);
      if (isOtherText(change)) this.otherText++;
      this.addReplacement(change);
    }
  }

  private addNumber(change: Change, to: number): void {
    const { numbers, steps } = this;
    numbers.after.add(to);
    if (hasLanded(change)) {
      numbers.landed.add(to);
      this.landings.add(to);
    }
    if (!isMove(change)) return;
    numbers.before.add(change.from);
    steps.add(change);
    const isAlike = (other: Move): boolean => other.isNew === change.isNew && !other.to === !to;
    if (steps.isStray(change) && !this.strays.some(isAlike)) this.strays.push(change);
  }

  private addInsert({ became, before, after }: Change): void {
    const { inserts } = this;
    inserts.rows++;
    if (before !== null && before !== after) this.outcomes.add(after);
    if (became === 'blank') inserts.blank++;
    else if (became === 'garbled') inserts.garbled++;
    else if (became === 'text' && this.column.type === 'text' && !isTime(after!)) {
      inserts.byWord.add(shortened(after)!, null);
    }
  }

  /** Whether the number was replaced by another. */
  private addMove(change: Move): boolean {
    const { from, to } = change;
    if (from === to) return false;
    this.moves.add({ from, to });
    if (isFar(change)) this.jumped++;
    if (change.lostDigits) this.lostDigits++;
    if (isOtherNumber(change)) this.otherNumbers++;
    if (hasFallen(change)) this.fallen++;
    if (hasLeapt(change)) {
      this.leapt.add(change.before);
      this.leaps.add({ from, to });
    }
    return from !== 0;
  }

  private addReplacement({ before, after, column, isUnrelated, neighbour }: Change): void {
    this.oldValues.add(before);
    this.newValues.add(after);
    this.byNewValue.add(shortened(after)!, before);
    if (neighbour) this.byNeighbour.add(neighbour, after);
    if (column !== undefined) this.byColumn.add(column, after);
    if (isUnrelated) this.byUnrelatedColumn.add(column!, after);
  }
}
