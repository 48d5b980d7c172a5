/** One item for each table of a release: the job's own, and its child tables. */
export interface Tables<Item> {
  parent: Item;
  children: Item[];
}

/** The parent first. */
export const allTables = <Item>({ parent, children }: Tables<Item>): [Item, ...Item[]] => [
  parent,
  ...children,
];

/** Does the work for one table after another, as they share a connection. */
export async function mapTables<Item, Result>(
  tables: Tables<Item>,
  work: (table: Item) => Result | Promise<Result>,
): Promise<Tables<Result>> {
  const parent = await work(tables.parent);
  const children: Result[] = [];
  for (const child of tables.children) children.push(await work(child));
  return { parent, children };
}

/** Each table of one set with the same table of another, which has the same children. */
export function paired<A, B>(a: Tables<A>, b: Tables<B>): [A, B][] {
  const others = allTables(b);
  return allTables(a).map((table, at) => [table, others[at]!]);
}
