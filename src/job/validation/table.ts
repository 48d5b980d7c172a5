import { z } from 'zod';
import { messageOf } from '../../support/errors';
import { isRecord } from '../../support/json';
import { listed } from '../../support/words';
import { keyOf, RESERVED_NAME, type TableOptions, type TableTarget } from '../targets/table';
import { childConflicts } from './children';
import { column } from './column';
import { options, positiveDuration, problemsIn } from './common';
import { optionsOf } from './options';

/** The name of a table or a column. */
export const sqlName = z
  .string({ error: 'must be a name' })
  .regex(/^[^\s\p{Cc}](\P{Cc}*[^\s\p{Cc}])?$/u, {
    error: "can't be empty, start or end with a space, or hold a control character",
  })
  .refine((name) => !RESERVED_NAME.test(name), {
    error: 'names that start with freshet_ are reserved',
  });

const scalar = z.union([z.string().min(1), z.number(), z.boolean()], {
  error: 'must be a text, a number, true or false',
});

export function byColumn<Schema extends z.ZodType>(
  value: Schema,
): z.ZodRecord<typeof sqlName, Schema> {
  return z
    .record(sqlName, value, {
      error: (issue) => (issue.code === 'invalid_key' ? issue.issues[0]?.message : undefined),
    })
    .refine((record) => Object.keys(record).length > 0, { error: 'must name a column' });
}

/** How the API finds rows, in a table that a job writes or one that it watches. */
export const findingOptions = {
  search: z
    .array(sqlName, { error: "must be a list of columns, such as ['name']" })
    .min(1, 'is empty. Leave it out to search all text')
    .optional(),
  point: options({ lat: sqlName, lon: sqlName }).optional(),
};

const MOST_INDEXED = 4;
const AS_LISTS = "must be a list of lists of columns, such as [['region', 'name']]";

/** What is wrong with one of a table's `checks`, as far as can be told without a database. */
function faultOfCheck(given: unknown): string | undefined {
  const example = 'such as (table) => `SELECT * FROM ${table} WHERE price < 0`';
  if (typeof given !== 'function') return `must be a function that gives a query, ${example}`;
  try {
    const query: unknown = (given as (table: string) => unknown)('the_table');
    if (typeof query !== 'string') return `must give a query as text, ${example}`;
    const bare = query.replace(/'[^']*'|"[^"]*"|--.*|\/\*[^]*?\*\//g, ' ').trim();
    if (!/^[(\s]*(select|with)\b/i.test(bare) || /;\s*\S/.test(bare))
      return 'must be one SELECT, since a check only reads';
    if (!query.includes('the_table'))
      return `must read the table by the name that it is given, ${example}. Under its own name the table is as it was before the release`;
    return undefined;
  } catch (error) {
    return `throws: ${messageOf(error)}`;
  }
}

const check = z.custom<(table: string) => string>((given) => !faultOfCheck(given), {
  error: ({ input }) => faultOfCheck(input),
});

const table = z.object({
  name: sqlName,
  options: optionsOf<TableOptions>()({
    key: z.union([sqlName, z.array(sqlName).min(1), z.literal(false)], {
      error:
        'must name the column, or columns, that tell one row from another, or be false if none does',
    }),
    mode: z.enum(['upsert', 'mirror', 'update']).optional(),
    columns: byColumn(column).optional(),
    groupBy: z.array(sqlName, { error: "must be a list of columns, such as ['state']" }).optional(),
    ...findingOptions,
    indexes: z
      .array(
        z
          .array(sqlName, { error: AS_LISTS })
          .min(1, 'must name a column')
          .max(MOST_INDEXED, `may name at most ${MOST_INDEXED} columns`),
        { error: AS_LISTS },
      )
      .optional(),
    timeColumn: sqlName.optional(),
    maxShrink: z.number().min(0).max(1, { error: 'must be a share, from 0 to 1' }).optional(),
    publish: z.enum(['whole', 'partial']).optional(),
    audit: z.enum(['hold', 'warn', 'off']).optional(),
    checks: z
      .record(z.string().min(1), check, {
        error: "must name queries, such as { 'no negative price': (table) => `SELECT …` }",
      })
      .optional(),
    duplicates: z.enum(['first', 'last']).optional(),
    keepChanges: z
      .union([z.literal(false), positiveDuration], {
        error: "must be a duration, such as '30d', or false",
      })
      .optional(),
    reconcile: z.boolean().optional(),
    scope: byColumn(scalar).optional(),
    missing: options({ set: byColumn(scalar.nullable()) }).optional(),
    children: z
      .record(
        z.string(),
        z.custom<TableTarget>((child) => isRecord(child) && child.kind === 'table', {
          error: "must be a table, such as table('programs', { key: 'no' })",
        }),
        { error: "must name lists, such as { programs: table('programs', { key: 'no' }) }" },
      )
      .optional(),
    parentKey: byColumn(sqlName).optional(),
  }),
});

export function tableProblems(target: Record<string, unknown>, source: unknown): string[] {
  const problems = problemsIn(table, target, ['target']);
  if (problems.length > 0) return problems;
  const parent = target as unknown as TableTarget;
  const children = Object.entries(parent.options.children ?? {});
  problems.push(
    ...children.flatMap(([list, child]) => problemsIn(table, child, ['target', 'children', list])),
  );
  if (problems.length > 0) return problems;
  const conflictsIn = (given: TableOptions): string[] => [
    ...nameConflicts(given),
    ...columnConflicts(given),
    ...findingConflicts(given),
  ];
  return [
    ...conflictsIn(parent.options),
    ...modeConflicts(parent.options, source),
    ...childConflicts(parent),
    ...children.flatMap(([list, child]) =>
      conflictsIn(child.options).map((conflict) => `children.${list}.${conflict}`),
    ),
  ].map((conflict) => `target.${conflict}.`);
}

function* nameConflicts(given: TableOptions): Generator<string> {
  const { columns, groupBy = [], timeColumn, scope = {}, missing } = given;
  const key = given.key === false ? [] : keyOf(given);
  const fixed = Object.keys({ ...scope, ...missing?.set });
  const references = { key, groupBy, timeColumn: timeColumn === undefined ? [] : [timeColumn] };
  const declared = Object.keys(columns ?? {});

  for (const [option, names] of Object.entries(references)) {
    const known = [...declared, ...({ key: Object.keys(scope), groupBy: fixed }[option] ?? [])];
    for (const [index, name] of names.entries()) {
      if (names.indexOf(name) < index) yield `${option}: names '${name}' twice`;
      else if (columns && !known.includes(name)) {
        yield `${option}: '${name}' is not one of the columns, which are ${listed(declared)}`;
      }
    }
  }
  const all = [...new Set([...(columns ? declared : Object.values(references).flat()), ...fixed])];
  for (const name of all) {
    const first = all.find((other) => other.toLowerCase() === name.toLowerCase());
    if (first !== name) yield `columns: '${first}' and '${name}' would be one column`;
  }
  const taken = all.map((name) => name.toLowerCase());
  for (const [name, { was }] of Object.entries(columns ?? {})) {
    if (was === undefined) continue;
    if (Object.hasOwn(scope, name)) yield `columns.${name}.was: a column of scope can't be renamed`;
    if (taken.includes(was.toLowerCase())) {
      yield `columns.${name}.was: '${was}' is still in use. Rename one column first, and reuse its name after that has run`;
    }
    taken.push(was.toLowerCase());
  }
  if (given.key !== false && key.every((name) => Object.hasOwn(scope, name))) {
    yield 'key: needs a column that is not in scope';
  }
  for (const name of Object.keys(missing?.set ?? {})) {
    if (key.includes(name) || Object.hasOwn(scope, name)) {
      yield `missing.set: can't change '${name}', which tells rows apart`;
    }
  }
}

function* columnConflicts(given: TableOptions): Generator<string> {
  const { columns = {}, timeColumn, groupBy = [], missing, mode } = given;
  for (const [name, { type = 'text', keep, volatile }] of Object.entries(columns)) {
    const isKey = keyOf(given).includes(name);
    if (isKey && volatile) yield `columns.${name}: a key can't be volatile`;
    if (type === 'json' && (isKey || groupBy.includes(name))) {
      yield `columns.${name}: JSON can't be a key or a group. Take the value out in transform`;
    }
    if (keep && !isKey && mode === 'update') {
      yield `columns.${name}: keep sets a value on insert, and mode 'update' never inserts`;
    }
    if ((keep || volatile) && Object.hasOwn(missing?.set ?? {}, name)) {
      yield `columns.${name}: missing sets it, so with keep or volatile a row that returns would stay marked`;
    }
    if (name === timeColumn && type !== 'date' && type !== 'timestamp') {
      yield `timeColumn: '${name}' must have the type 'date' or 'timestamp'`;
    }
  }
}

function* findingConflicts(given: TableOptions): Generator<string> {
  const { columns, search = [], point, indexes = [], scope, missing, parentKey } = given;
  if (!columns) {
    if (point) yield "point: needs `columns` that give its two columns the type 'number'";
    return;
  }
  const fixed = Object.keys({ ...scope, ...missing?.set, ...parentKey });
  const named = { search, point: Object.values(point ?? {}), indexes: indexes.flat() };
  for (const [option, names] of Object.entries(named)) {
    for (const name of new Set(names)) {
      const type = columns[name]?.type ?? 'text';
      if (!Object.hasOwn(columns, name) && !fixed.includes(name)) {
        yield `${option}: '${name}' is not one of the columns, which are ${listed(Object.keys(columns))}`;
      } else if (option === 'point' && !['number', 'decimal', 'integer'].includes(type)) {
        yield `point: '${name}' must have the type 'number' or 'decimal'`;
      } else if (option === 'search' && type !== 'text') {
        yield `search: '${name}' must have the type 'text'`;
      } else if (option === 'indexes' && (type === 'json' || type === 'bytes')) {
        yield `indexes: '${name}' has the type '${type}', which can't be indexed. Take the value out in transform`;
      }
    }
  }
}

function* modeConflicts(given: TableOptions, source: unknown): Generator<string> {
  const { mode = 'upsert', missing } = given;
  if (given.key === false && mode !== 'mirror') {
    yield `key: without one, mode '${mode}' can't tell a changed row from a new one. Name a key, or set mode to 'mirror'`;
  }
  if (given.key === false && given.children) {
    yield 'key: a table with children needs one, by which they name their parent';
  }
  if (given.key === false && given.duplicates) {
    yield 'duplicates: has no effect with key: false, which keeps equal rows';
  }
  if (mode !== 'mirror' && missing) {
    yield `missing: has no effect in mode '${mode}', which never removes rows. Set mode to 'mirror'`;
  }
  if (mode !== 'mirror' && (given.maxShrink ?? 1) !== 1) {
    yield `maxShrink: has no effect in mode '${mode}', which never removes rows, unless it is 1 to allow an empty source. Set mode to 'mirror'`;
  }
  if (missing && Object.values(missing.set).every((value) => value === null)) {
    yield 'missing.set: needs a value other than null, to tell marked rows from the rest';
  }
  if (mode === 'mirror' && hasCursor(source)) {
    yield "mode: a source with a cursor gives only what changed, so a mirror would delete all the rest. Use 'upsert', or drop the cursor";
  }
  if (mode === 'mirror' && isRecord(source) && source.kind === 'changes') {
    yield "mode: changes() gives only what changed, so a mirror would delete all the rest. Use 'upsert', which follows its deletes too";
  }
  if (mode === 'update' && hasCursor(source)) {
    yield "mode: a source with a cursor gives a row once, so 'update' would never fill a row that the table gets later. Drop the cursor";
  }
}

function hasCursor(source: unknown): boolean {
  return isRecord(source) && isRecord(source.options) && source.options.cursor !== undefined;
}
