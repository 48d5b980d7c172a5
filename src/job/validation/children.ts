// What can be wrong between a table and its children. Each child's own options are checked as any
// table's are.
import { listed } from '../../support/words';
import { childTablesOf } from '../targets/children';
import { keyOf, type TableOptions, type TableTarget } from '../targets/table';

const OF_THE_PARENT = "a child table follows its parent's. Set it there";
const NOT_FOR_CHILDREN: Partial<Record<keyof TableOptions, string>> = {
  mode: "a parent's children are always made equal to its list. Leave it out",
  missing: 'a child that leaves its list is deleted. Leave it out',
  children:
    "a child table can't have children. Flatten the inner list in transform, or keep it as 'json'",
  groupBy: 'statistics count only the parent table. Leave it out',
  timeColumn: "the job's time comes from the parent table. Leave it out",
  scope: OF_THE_PARENT,
  publish: OF_THE_PARENT,
  keepChanges: OF_THE_PARENT,
  reconcile: OF_THE_PARENT,
};

const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export function* childConflicts(parent: TableTarget): Generator<string> {
  const { scope = {}, children = {} } = parent.options;
  if (parent.options.parentKey) yield "parentKey: is only for a table among another's children";
  const wholeKey = [...new Set([...Object.keys(scope), ...keyOf(parent.options)])];
  const tables = [parent.name];

  for (const { list, target, parentKey } of childTablesOf(parent)) {
    const at = `children.${list}`;
    const given = children[list]!.options;
    for (const [option, why] of Object.entries(NOT_FOR_CHILDREN)) {
      const isImplied = option === 'mode' && given.key === false && given.mode === 'mirror';
      if (given[option as keyof TableOptions] !== undefined && !isImplied)
        yield `${at}.${option}: ${why}`;
    }
    if (tables.some((name) => same(name, target.name))) {
      yield `${at}: the job fills the table ${target.name} already. Give each list a table of its own`;
    }
    tables.push(target.name);

    const named = Object.values(given.parentKey ?? {});
    for (const [index, name] of named.entries()) {
      if (!wholeKey.includes(name)) {
        yield `${at}.parentKey: '${name}' is not in the parent's key, which is ${listed(wholeKey)}. Write the child's column first, as in { ${parent.name}_${wholeKey[0]}: '${wholeKey[0]}' }`;
      } else if (named.indexOf(name) < index) yield `${at}.parentKey: names '${name}' twice`;
    }
    const inherited = [...Object.keys(target.options.scope ?? {}), ...parentKey];
    const own = [keyOf(given), Object.keys(given.columns ?? {})].flat();
    for (const [index, name] of inherited.entries()) {
      if (![...own, ...inherited.slice(0, index)].some((other) => same(other, name))) continue;
      yield `${at}: '${name}' is filled from the parent's key, so leave it out of key and columns. If the child has a '${name}' of its own, give the parent's another name, as in parentKey: { ${parent.name}_${wholeKey[0]}: '${wholeKey[0]}' }`;
    }
  }
}
