import { childTablesOf, type ChildTable } from '../../job/targets/children';
import type { StoreReader } from '../../data/stores/store';
import type { LayoutColumn, TableLayout, TableShape } from '../../data/stores/table';
import { columnsToAdd } from './fit';
import { findColumn } from '../../data/table/fixed-columns';
import { ColumnMap } from '../../data/table/column-map';

/** Which columns a job writes in a child table: the parent's key, and then those that items fill. */
export class ChildMap {
  readonly list: string;
  readonly items: ColumnMap;

  private constructor(
    readonly parent: ColumnMap,
    readonly child: ChildTable,
    readonly shape: TableShape | undefined,
  ) {
    this.list = child.list;
    this.items = new ColumnMap(child.target, shape, child.parentKey);
  }

  /** Throws if a child's table exists and doesn't fit. */
  static async allOf(parent: ColumnMap, store: Pick<StoreReader, 'inspect'>): Promise<ChildMap[]> {
    const maps: ChildMap[] = [];
    for (const child of childTablesOf(parent.target)) {
      const map = new ChildMap(parent, child, await store.inspect(child.target.name));
      if (map.shape) map.refuseUnlinked(map.shape);
      if (map.shape) columnsToAdd(map.layout(), map.shape);
      maps.push(map);
    }
    return maps;
  }

  layout(): TableLayout {
    const { parent, child, shape } = this;
    const own = this.items.layout();
    const inherited = child.parentKey.map((name, at): LayoutColumn => {
      const { name: theirs, type, options } = parent.columns[parent.key[at]!]!;
      // It is renamed and widened along with the parent's own.
      const was = findColumn([{ name }], theirs) && options.was;
      const named = findColumn(shape?.columns, name);
      const held = named ?? findColumn(shape?.columns, was ?? name);
      const widens = shape?.ours && held?.type === 'integer' && type !== 'integer' && options.type;
      const change = { was, widens: widens ? (true as const) : undefined };
      return { name: named?.name ?? name, type, compared: false, updated: false, ...change };
    });
    return {
      ...own,
      columns: [...inherited, ...own.columns],
      key: [...inherited.keys(), ...own.key.map((at) => at + inherited.length)],
      inherited: inherited.length,
    };
  }

  private refuseUnlinked({ name, columns, ours }: TableShape): void {
    const { parent, child } = this;
    const at = child.parentKey.findIndex((column) => !findColumn(columns, column));
    if (at < 0 || ours) return;
    const { name: parents } = parent.columns[parent.key[at]!]!;
    throw new Error(
      `The table ${name} has no column ${child.parentKey[at]} for the key of ${parent.target.name}. Name the one that holds it, as in parentKey: { ${parent.target.name}_${parents}: '${parents}' }.`,
    );
  }
}
