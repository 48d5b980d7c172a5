import { keyOf, type TableTarget } from './table';

/** One of a table's `children`. */
export interface ChildTable {
  /** The field of the parent's row that holds the list. */
  list: string;
  /** With what it takes over from its parent. Its `key` is still its own part alone. */
  target: TableTarget;
  /** Its columns for the parent's key, in that key's order. Those of the scope are left out. */
  parentKey: string[];
}

export function childTablesOf({ options: parent }: TableTarget): ChildTable[] {
  const { scope, audit, keepChanges, reconcile } = parent;
  const key = keyOf(parent).filter((name) => !Object.hasOwn(scope ?? {}, name));
  return Object.entries(parent.children ?? {}).map(([list, child]) => {
    const renamed = Object.entries(child.options.parentKey ?? {});
    const nameOf = (column: string): string =>
      renamed.find(([, parents]) => parents === column)?.[0] ?? column;
    const fixed = Object.entries(scope ?? {}).map(
      ([name, value]) => [nameOf(name), value] as const,
    );
    const options = {
      ...child.options,
      audit: child.options.audit ?? audit,
      ...{ keepChanges, reconcile, scope: scope && Object.fromEntries(fixed) },
    };
    return { list, target: { ...child, options }, parentKey: key.map(nameOf) };
  });
}
