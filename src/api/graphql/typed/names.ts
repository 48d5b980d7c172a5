// What a project's tables and columns are called in GraphQL, which spells only ASCII letters, digits
// and `_`. Where two would have one name, the earlier keeps it, and the later gets a number.
import { slugify } from 'transliteration';
import type { TableDescription } from '../../../job/description';
import type { ShownType, TableView } from '../../../protocol/rows';
import { idOf } from '../../tables';

const SPELLABLE = /^(?!__)[A-Za-z_]\w*$/;
/** The words of a filter, and those that no enum may have. */
const TAKEN = ['and', 'or', 'not', 'true', 'false', 'null'];
export const DISTANCE = 'distanceMeters';
export const TYPE_SUFFIXES = ['Row', 'Page', 'Filter', 'Order', 'Column'] as const;

export interface TableWithColumns {
  id: string;
  view: TableView;
  columns: ShownType[];
}

export interface NamedColumn extends ShownType {
  field: string;
  /** It is in the scope and key of every job, so it is never null. */
  required: boolean;
}

export interface NamedList {
  field: string;
  /** The child table's `id`. */
  child: string;
  link: [parent: string, child: string][];
}

/** All that a table's part of the schema depends on. */
export interface NamedTable {
  id: string;
  name: string;
  field: string;
  /** What the names of its types start with. */
  type: string;
  kind: TableDescription['kind'];
  hasPoint: boolean;
  columns: NamedColumn[];
  lists: NamedList[];
  /** Sentences on the names that had to be numbered. */
  clashes: string[];
}

export function spelled(name: string): string {
  if (SPELLABLE.test(name)) return name;
  const slug = slugify(name, { separator: '_', allowedChars: 'a-zA-Z0-9_' }).replace(
    /^_+|_+$/g,
    '',
  );
  const letters =
    slug || `u${[...name].map((sign) => sign.codePointAt(0)!.toString(16)).join('_')}`;
  return /^\d/.test(letters) ? `_${letters}` : letters;
}

class Names {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set(taken);
  }

  /** With `suffixes`, it claims the name with each of them. */
  claim(wanted: string, suffixes: readonly string[] = ['']): string {
    let name = wanted;
    for (let number = 2; suffixes.some((end) => this.taken.has(name + end)); number++)
      name = `${wanted}_${number}`;
    for (const end of suffixes) this.taken.add(name + end);
    return name;
  }
}

export function namedTables(
  tables: readonly TableWithColumns[],
  fixedTypes: Iterable<string>,
): NamedTable[] {
  const [fields, types] = [new Names(), new Names(fixedTypes)];
  const served = tables.filter(({ columns }) => columns.length > 0);
  return served.map(({ id, view, columns }) => {
    const described = view.jobs.map(({ table }) => table);
    const { name, kind } = described[0]!;
    const field = fields.claim(spelled(name));
    const clashes =
      field === spelled(name)
        ? []
        : [`In the API the table ${name} is ${field}, as ${spelled(name)} is taken.`];
    const type = types.claim(
      field.replace(/(?:^|(?<=.)_)([a-z])/g, (_, letter: string) => letter.toUpperCase()),
      TYPE_SUFFIXES,
    );

    const hasPoint = described.some(({ point }) => point);
    const own = new Names([...TAKEN, ...(hasPoint ? [DISTANCE] : [])]);
    const claim = (real: string, wanted: string, fix: string): string => {
      const given = own.claim(wanted);
      if (given !== wanted)
        clashes.push(`In the API, ${real} of ${name} is ${given}, as ${wanted} is taken. ${fix}`);
      return given;
    };
    const declared = described.flatMap((table) => table.columns ?? []);
    const named = columns.map((column) => {
      const wanted = declared.find((one) => one.name === column.name && one.field)?.field;
      return {
        ...column,
        field: claim(column.name, wanted ?? spelled(column.name), 'Give the column a `field`.'),
        required: described.every((table) => identityOf(table).includes(column.name)),
      };
    });
    const lists = listsOf(described)
      .filter(({ child }) => served.some((other) => other.id === child))
      .map((list) => ({
        ...list,
        field: claim(`the list ${list.field}`, spelled(list.field), 'Rename it in transform.'),
      }));
    return { id, name, field, type, kind, hasPoint, columns: named, lists, clashes };
  });
}

function identityOf({ scope = {}, key }: TableDescription): string[] {
  return [...new Set([...Object.keys(scope), ...key])];
}

/** A child's scope and key start with the columns for its parent's, in the same order. */
function listsOf(described: readonly TableDescription[]): NamedList[] {
  const lists = new Map<string, NamedList>();
  for (const parent of described) {
    for (const child of parent.children ?? []) {
      const theirs = identityOf(child);
      const link = identityOf(parent).map((name, at): [string, string] => [name, theirs[at]!]);
      const list = { field: child.list ?? child.name, child: idOf(child), link };
      if (!lists.has(list.child)) lists.set(list.child, list);
    }
  }
  return [...lists.values()];
}
