import type { Row } from '../../../../job/context';
import { RESERVED_NAME } from '../../../../job/targets/table';
import { counted, listed } from '../../../../support/words';
import type { Rows } from '../../../pass/chunk';
import type { SourceNames } from '../../../release/audit/new-columns';
import { findSourceName, looseName } from '../../../../data/columns/names';
import { findColumn } from '../../../../data/table/fixed-columns';
import type { MappedColumn, ColumnMap } from '../../../../data/table/column-map';

const MOST_NAMES = 10_000;
const MOST_SORTED_NAMES = 1000;

/** Learns which columns the source has, and stops a run that would fill a column with nulls. */
export class SourceColumns {
  private readonly names = new Set<string>();
  private readonly adopted: string[] = [];
  private readonly remembered: readonly string[];
  private verified: boolean;
  private sortedNames?: { count: number; names: SourceNames };

  /**
   * `filled` are the columns that the job has filled before, which count if it declares none. A pass
   * that is `resumed` has shown all its columns already.
   */
  constructor(
    private readonly map: ColumnMap,
    filled: readonly string[],
    resumed: boolean,
  ) {
    this.verified = resumed;
    this.remembered = filled.filter(
      (name) =>
        map.takesEveryColumn && !RESERVED_NAME.test(name) && findColumn(map.shape?.columns, name),
    );
    map.adopt(this.remembered);
  }

  /** The names that the rows have had so far. */
  met(): string[] {
    return [...this.names];
  }

  /** The same by whether the job takes them. Undefined if it takes all. */
  sorted(): SourceNames | undefined {
    if (this.map.takesEveryColumn) return undefined;
    if (this.sortedNames?.count !== this.names.size) {
      const taken = this.map.takenNames();
      const names = this.met().slice(0, MOST_SORTED_NAMES).filter(looseName);
      const of = (isTaken: boolean): string[] =>
        names.filter((name) => taken.has(looseName(name)) === isTaken);
      this.sortedNames = { count: this.names.size, names: { taken: of(true), ignored: of(false) } };
    }
    return this.sortedNames.names;
  }

  /** True while the rows so far lack a column that later ones might have. */
  observe(chunk: Rows): boolean {
    const known = this.names.size;
    if (chunk.header) chunk.header.forEach((name) => this.names.add(name));
    else this.observeRecords(chunk.rows);
    if (this.map.takesEveryColumn && this.names.size > known) {
      this.adopted.push(...this.map.adopt([...this.names]));
    }
    // Records may leave out a field that has no value. A header never does.
    if (chunk.header || this.verified || this.names.size === 0) return false;
    return this.complaint([...this.names], false) !== undefined;
  }

  /** The names to read the chunk's rows by. Throws if the source lacks a column altogether. */
  namesFor({ header, rows, batch: { part } }: Rows): readonly string[] {
    const names = header ?? [...this.names];
    if (header || (!this.verified && rows.length > 0)) {
      const complaint = this.complaint(names, header !== undefined);
      if (complaint) throw new Error(header && part ? `${part}: ${complaint}` : complaint);
      this.verified = true;
    }
    return names;
  }

  private observeRecords(rows: readonly Row[]): void {
    const { names } = this;
    const lately: string[] = [];
    for (const row of rows) {
      let place = 0;
      for (const name in row) {
        // A transform that copies a renamed field gives undefined.
        if (lately[place] !== name && row[name] !== undefined && names.size < MOST_NAMES) {
          names.add((lately[place] = name));
        }
        place++;
      }
    }
  }

  private complaint(names: readonly string[], isHeader: boolean): string | undefined {
    const lacks = ({ wanted }: MappedColumn): boolean =>
      findSourceName(wanted, names) === undefined;
    const has = names.length > 0 ? `They have: ${listed(names, 60)}.` : 'They have no fields.';
    const lacking = this.map.columns.filter((column) => column.expected && lacks(column));
    if (lacking.length > 0) {
      const sought = lacking.map(({ wanted }) => wanted.map((n) => JSON.stringify(n)).join(' or '));
      const sparse = isHeader ? '' : ' If it is often left out, have `transform` give null for it.';
      const marks = this.map.options.missing?.set ?? {};
      const mark = lacking.some(({ name }) => Object.hasOwn(marks, name))
        ? ' Leave one that only `missing` sets out of `columns`.'
        : '';
      return `The rows lack ${counted(lacking.length, 'column')}: ${listed(sought)}. ${has} If one was renamed, set its \`from\`.${sparse}${mark}`;
    }
    const list = this.map.lists.find((name) => findSourceName([name], names) === undefined);
    if (list !== undefined) {
      return `The rows lack the list ${JSON.stringify(list)}, which \`children\` names. ${has} If it has another name, or is left out when empty, have \`transform\` give it.`;
    }
    const gone = this.remembered.filter((name) => findSourceName([name], names) === undefined);
    // Among records, only a new field beside the lost one suggests more than a lack of values.
    if (gone.length === 0 || (!isHeader && this.adopted.length === 0)) return undefined;
    return `The rows no longer have ${listed(gone)}. ${has} If a column was renamed, declare \`columns\` with \`from\`. To go on without it, run once with force.`;
  }
}
