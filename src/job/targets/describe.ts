import type { TableDescription } from '../description';
import type { Target } from '.';
import { childTablesOf, type ChildTable } from './children';
import { carriedColumnsOf, keyColumnsOf, SESSION_COLUMNS, type SessionsTarget } from './sessions';
import { keyOf, type TableTarget } from './table';

/** Undefined for a custom target, of which Freshet knows nothing. */
export function describeTarget(target: Target): TableDescription | undefined {
  if (!('kind' in target)) return undefined;
  return target.kind === 'sessions' ? describeSessions(target) : describeTable(target);
}

export function describeTable(target: TableTarget): TableDescription {
  const { mode = 'upsert', columns, groupBy = [], scope, missing } = target.options;
  const { search, point, indexes, keepChanges } = target.options;
  return {
    kind: 'table',
    name: target.name,
    mode,
    key: keyOf(target.options),
    columns:
      columns &&
      Object.entries(columns).map(([name, { type, field, was }]) => ({
        name,
        field,
        was,
        type: type ?? 'text',
        ...(type === 'text' && { declaresText: true as const }),
      })),
    groupBy: [...groupBy],
    search: search && [...search],
    point,
    indexes: indexes?.map((names) => [...names]),
    ...(keepChanges === false && { keepsChanges: false }),
    scope,
    missing: missing?.set,
    ...(target.options.reconcile === false && { reconcile: false }),
    ...(target.options.children && { children: childTablesOf(target).map(describeChild) }),
  };
}

/** The columns for the parent's key have whatever type the table gives them. */
function describeChild({ list, target, parentKey }: ChildTable): TableDescription {
  const own = describeTable(target);
  const inherited = parentKey.map((name) => ({ name, type: 'text' as const }));
  const columns = own.columns && [...inherited, ...own.columns];
  return { ...own, list, key: [...parentKey, ...own.key], columns };
}

type Described = NonNullable<TableDescription['columns']>[number];

export function describeSessions({ name, options }: SessionsTarget): TableDescription {
  const key = keyColumnsOf(options);
  const columns: Described[] = [...key, ...SESSION_COLUMNS, ...carriedColumnsOf(options)];
  return {
    kind: 'sessions',
    name,
    mode: 'upsert',
    key: key.map((column) => column.name),
    columns: columns.map(({ name, type, field }) => ({ name, type, field })),
    groupBy: ['tags'],
  };
}
