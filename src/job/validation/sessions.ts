import { z } from 'zod';
import { isRecord } from '../../support/json';
import {
  carriedColumnsOf,
  keyColumnsOf,
  SESSION_COLUMNS,
  TAKES,
  type CarriedColumn,
  type KeyColumn,
  type SessionsOptions,
} from '../targets/sessions';
import { column } from './column';
import { options, positiveDuration, problemsIn } from './common';
import { byColumn, sqlName } from './table';
import { optionsOf } from './options';

const MOST_KEY_COLUMNS = 8;
/** The table's own columns, and the words that `rows` filters by. */
const TAKEN_NAMES = [...SESSION_COLUMNS.map(({ name }) => name), 'from', 'to', 'tag'];

const { from, field, nulls, format, timezone, decimal, required } = column.shape;
const sourceName = z.string({ error: "must name one of the source's columns" }).min(1);
const states = z.array(z.union([z.string().trim().min(1), z.number(), z.boolean()]), {
  error: "must be a list of states, such as ['charging']",
});
const someStates = states.min(1, { error: 'must name a state' });

const instant = z.union([z.iso.date(), z.iso.datetime({ offset: true })], {
  error: "must be a date, or a time with its zone, such as '2032-01-01T09:00:00Z'",
});
const span = options({ from: instant, to: instant.optional() }).refine(
  ({ from, to }) => !(Date.parse(to ?? '') <= Date.parse(from)),
  { error: 'must end after it starts' },
);

const keyColumn = optionsOf<KeyColumn>()({
  from,
  field,
  nulls,
  type: z.enum(['text', 'integer']).optional(),
});
const carriedColumn = optionsOf<CarriedColumn>()({
  take: z.enum(TAKES),
  type: z.enum(['text', 'integer', 'number', 'boolean', 'date', 'timestamp']).optional(),
  ...{ from, field, nulls, format, timezone, decimal, required },
});

/** A union would hide which option of the object is wrong, so the given shape picks the schema. */
function schemaFor({ key, time }: Record<string, unknown>): z.ZodType {
  const names = z.union([sqlName, z.array(sqlName).min(1)], {
    error: 'must name the column, or columns, that tell one device from another',
  });
  return z.object({
    name: sqlName,
    options: optionsOf<SessionsOptions>()({
      key: isRecord(key) ? byColumn(keyColumn) : names,
      time: isRecord(time) ? options({ from: from.unwrap(), format, timezone }) : sourceName,
      state: sourceName,
      sequence: sourceName.optional(),
      active: someStates,
      idle: someStates,
      ignore: states.optional(),
      maxDuration: positiveDuration.optional(),
      maxGap: positiveDuration.optional(),
      keepEvents: positiveDuration.optional(),
      exclude: z.array(span).optional(),
      carry: z.record(sqlName, carriedColumn).optional(),
    }),
  });
}

export function sessionsProblems(target: Record<string, unknown>): string[] {
  const schema = schemaFor(isRecord(target.options) ? target.options : {});
  const problems = problemsIn(schema, target, ['target']);
  if (problems.length > 0) return problems;
  const given = target.options as SessionsOptions;
  const conflicts = [...stateConflicts(given), ...nameConflicts(given)];
  return [...conflicts.map((conflict) => `target.${conflict}.`), ...carryProblems(given)];
}

function* stateConflicts(given: SessionsOptions): Generator<string> {
  const lists = new Map<string, string>();
  for (const option of ['active', 'idle', 'ignore'] as const) {
    for (const state of (given[option] ?? []).map((value) => String(value).trim())) {
      const other = lists.get(state) ?? option;
      if (other !== option) yield `${option}: '${state}' is also in ${other}. Keep it in one`;
      lists.set(state, other);
    }
  }
}

function* nameConflicts(given: SessionsOptions): Generator<string> {
  const columns = { key: keyColumnsOf(given), carry: carriedColumnsOf(given) };
  if (columns.key.length > MOST_KEY_COLUMNS) yield `key: has more than ${MOST_KEY_COLUMNS} columns`;
  const taken = new Set<string>(TAKEN_NAMES);
  for (const [option, list] of Object.entries(columns)) {
    for (const { name } of list) {
      if (taken.has(name.toLowerCase())) {
        yield `${option}: the name '${name}' is taken. Give it another, as in { my_${name}: { from: '${name}' } }`;
      }
      taken.add(name.toLowerCase());
    }
  }
}

function carryProblems(given: SessionsOptions): string[] {
  return carriedColumnsOf(given).flatMap(({ name, take, ...rest }) =>
    (take === 'sum' || take === 'delta') && rest.type !== 'number' && rest.type !== 'integer'
      ? [`target.carry.${name}: '${take}' needs the type 'number' or 'integer'.`]
      : problemsIn(column, rest, ['target', 'carry', name]),
  );
}
