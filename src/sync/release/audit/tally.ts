// Sorts each change in one column by what became of the value. It counts, and judges nothing.
import { type Change, Commonest, Evidence, MANY_VALUES, shortened } from './evidence';
import type { AuditedColumn } from './release';
import { isBlank, isLaterTime, isTime, looksGarbled, numberIn, wasCut, wasGarbled } from './values';

/** A number moved far if it changed sign, or grew or shrank by more than this factor. */
const FAR = 1.5;
/** A number that moves by less than this share of itself was revised, not replaced. */
const REVISION = 0.1;

export interface Move {
  from: number;
  to: number;
}

/** Where else a row's new value stood before. */
export interface Origin {
  column?: { name: string; swapped: boolean; unchanged: boolean };
  neighbour?: 'above' | 'below';
}

export const isFar = ({ from, to }: Move): boolean => !(to / from <= FAR && to / from >= 1 / FAR);

export class ColumnTally {
  /** Updated rows whose value differs, in any way. */
  changed = 0;
  /** Rows that had no value and now have one. */
  filled = 0;
  /** Dates and times that moved on, and those of them that took a neighbour's. */
  stamped = 0;
  readonly slid = new Evidence();
  readonly moves: Move[] = [];
  readonly oldValues = new Set<string | null>();
  readonly newValues = new Set<string | null>();

  readonly emptied = new Evidence();
  readonly garbled = new Evidence();
  readonly cut = new Evidence();
  /** Numbers that moved far. Leaving zero is not among them: it is like getting a first value. */
  readonly far = new Evidence();
  readonly replacedNumbers = new Evidence();
  readonly replacedText = new Evidence();
  readonly byNewValue = new Commonest<string>();
  readonly byColumn = new Commonest<string>();
  /** Those of `byColumn` that a column such as "previous price" would not show. */
  readonly byUnrelatedColumn = new Commonest<string>();
  readonly byNeighbour = new Commonest<'above' | 'below'>();

  readonly inserts = {
    rows: 0,
    blank: new Evidence(),
    garbled: new Evidence(),
    byWord: new Commonest<string>(),
  };

  private readonly isOpaque: boolean;

  constructor(readonly column: AuditedColumn) {
    this.isOpaque = ['boolean', 'bytes'].includes(column.type);
  }

  addInsert(change: Change): void {
    const { inserts } = this;
    const { after } = change;
    inserts.rows++;
    if (after === null || isBlank(after)) inserts.blank.add(change);
    else if (this.column.type !== 'text') return;
    else if (looksGarbled(after)) inserts.garbled.add(change);
    else if (numberIn(after) === undefined && !isTime(after)) {
      inserts.byWord.add(shortened(after)!, change);
    }
  }

  addUpdate(change: Change, origin: Origin): void {
    const { before, after } = change;
    const hadNone = before === null || isBlank(before);
    const hasNone = after === null || isBlank(after);
    if (hadNone && hasNone) return;
    this.changed++;
    if (hadNone) this.filled++;
    else if (hasNone) this.emptied.add(change);
    else this.addNewValue(change, before, after, origin);
  }

  private addNewValue(change: Change, before: string, after: string, origin: Origin): void {
    const [from, to] = this.isOpaque ? [] : [numberIn(before), numberIn(after)];
    const move = from === undefined || to === undefined ? undefined : { from, to };
    if (move) {
      if (from === to) return;
      this.moves.push(move);
      if (from === 0) return;
      if (isFar(move)) this.far.add(change);
      if (Math.abs(move.to / move.from - 1) > REVISION) this.replacedNumbers.add(change);
    } else if (isLaterTime(before, after)) {
      this.stamped++;
      if (origin.neighbour) this.slid.add(change);
      return;
    } else if (wasGarbled(before, after)) {
      return this.garbled.add(change);
    } else if (!this.isOpaque && wasCut(before, after)) {
      this.cut.add(change);
    } else {
      this.replacedText.add(change);
    }

    if (this.oldValues.size < MANY_VALUES) this.oldValues.add(shortened(before));
    if (this.newValues.size < MANY_VALUES) this.newValues.add(shortened(after));
    this.byNewValue.add(shortened(after)!, change);
    if (origin.neighbour) this.byNeighbour.add(origin.neighbour, change);
    if (origin.column && to !== 0) {
      const { name, swapped, unchanged } = origin.column;
      this.byColumn.add(name, change);
      if (!move || swapped || (unchanged && isFar(move))) this.byUnrelatedColumn.add(name, change);
    }
  }
}
