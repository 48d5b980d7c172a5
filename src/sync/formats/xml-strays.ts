// `items` names the rows' element, so a row under another name would be passed over in silence.
// This notes the fields of the elements that are passed over, and at the end holds them against
// those of the rows, or against the job's columns if there were none.
import { looseName } from '../../data/columns/names';

const MOST_KINDS = 200;
const MOST_FIELDS = 200;
/** Beside fewer than ten times as many rows, elements of another name are another kind of thing. */
const ROWS_FOR_EACH_STRAY = 10;

/** The elements of one name under parents of one name. */
interface Kind {
  parent: string;
  name: string;
  count: number;
  line: number;
  /** Of the first. */
  fields: string[];
}

export class Strays {
  private readonly kinds = new Map<string, Kind>();
  /** With the fields that the first rows always have, and those that any of them has. */
  private rows?: Pick<Kind, 'parent' | 'name' | 'count'> & Record<'always' | 'ever', Set<string>>;

  constructor(private readonly ignored: readonly string[]) {}

  /** `fields` is asked only of the first hundred rows. */
  noteRow(parent: string, name: string, fields: () => string[]): void {
    if (this.rows && ++this.rows.count > 100) return;
    const names = fields();
    const rows = (this.rows ??= {
      parent,
      name,
      count: 1,
      always: new Set(names),
      ever: new Set(),
    });
    for (const field of names.slice(0, MOST_FIELDS)) rows.ever.add(field);
    rows.always = new Set(names.filter((field) => rows.always.has(field)));
  }

  noteOther(parent: string, name: string, line: number, fields: string[]): void {
    if (this.ignored.includes(name)) return;
    const kind = this.kinds.get(`${parent} ${name}`);
    if (kind) kind.count++;
    else if (this.kinds.size < MOST_KINDS) {
      this.kinds.set(`${parent} ${name}`, { parent, name, count: 1, line, fields });
    }
  }

  /** With rows: a few of their siblings that have just their fields, or their name respelled. */
  amongRows(): Kind | undefined {
    const { rows } = this;
    return [...this.kinds.values()].find(({ parent, name, count, fields }) => {
      if (parent !== rows?.parent || name === rows.name) return false;
      if (looseName(name) === looseName(rows.name)) return true;
      const isRare = count === 1 || count * ROWS_FOR_EACH_STRAY <= rows.count;
      const hasAll = rows.always.size > 0 && [...rows.always].every((one) => fields.includes(one));
      return isRare && hasAll && fields.every((field) => rows.ever.has(field));
    });
  }

  /** With none: a child of their list that comes twice, or has most of the job's columns. */
  inPlaceOfRows(list: string, expectedColumns: string[][]): Kind | undefined {
    return [...this.kinds.values()].find(({ parent, count, fields }) => {
      const names = fields.map(looseName);
      const found = expectedColumns.filter((one) =>
        one.some((to) => names.includes(looseName(to))),
      );
      return parent === list && (count > 1 || found.length * 2 > expectedColumns.length);
    });
  }
}
