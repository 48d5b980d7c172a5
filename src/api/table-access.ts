// Finds the table that a caller names, by its dataset or its job. To a caller without a token, a
// private one and one that doesn't exist answer alike.
import type { TableView } from '../protocol/rows';
import { InvalidQuery } from '../protocol/rows';
import { listed } from '../support/words';
import { hasRole, requireRole, type Caller } from './auth';
import { idOf, servesRows, writingsOf, type KnownJob, type Tables, type Writing } from './tables';

export interface TableAddress {
  dataset?: string | null;
  job?: string | null;
  /** A child table, or one of a dataset's several. */
  table?: string | null;
}

export function addressedTable(
  tables: Tables,
  caller: Caller | undefined,
  { dataset, job, table }: TableAddress,
  field: 'rows' | 'changes',
): TableView {
  if ((dataset == null) === (job == null))
    throw new InvalidQuery(`${field} needs either a \`dataset\` or a \`job\`.`);
  if (job != null) {
    requireRole(caller, 'viewer');
    const known = tables.jobs.find(({ name }) => name === job);
    if (!known) throw new InvalidQuery(`There is no job named '${job}'.`);
    const [own] = oneTable(job, [known], table, field) as [Writing];
    return tables.viewOf([own, ...fillingIn(tables, own)], 'others');
  }

  if (!tables.isExposed(dataset!, field)) requireRole(caller, 'viewer');
  const jobs = tables.dataset(dataset!);
  if (jobs.length === 0) {
    const names = new Set(tables.jobs.flatMap((known) => (known.retired ? [] : known.dataset)));
    throw new InvalidQuery(
      `There is no dataset named '${dataset}'. The datasets are ${listed([...names].sort())}.`,
    );
  }
  const shown = oneTable(dataset!, jobs, table, field);
  if (!shown.every((writing) => tables.isPublic(writing, field))) requireRole(caller, 'viewer');
  return tables.viewOf(shown, hasRole(caller, 'viewer') ? 'nothing' : 'private');
}

function oneTable(
  name: string,
  jobs: KnownJob[],
  chosen: string | null | undefined,
  field: string,
): Writing[] {
  const all = jobs.flatMap(writingsOf);
  const found = all.filter(({ job, table }) =>
    chosen == null ? table === job.description?.table : table.name === chosen,
  );
  const count = new Set(found.map(({ table }) => idOf(table))).size;
  if (chosen != null && count === 0) {
    const names = new Set(all.map(({ table }) => table.name));
    throw new InvalidQuery(`'${name}' has no such table. It has ${listed([...names]) || 'none'}.`);
  }
  if (count !== 1) {
    const fix = count > 1 ? ' Name one with `table`.' : '';
    throw new InvalidQuery(`${field} needs one table, and '${name}' has ${count}.${fix}`);
  }
  const served = found.filter(({ table }) => servesRows(table));
  if (served.length > 0) return served;
  throw new InvalidQuery(
    `'${name}' watches a table, and serves only the \`columns\` that it lists.`,
  );
}

/** The jobs of its dataset that fill in further columns of a job's rows. */
function fillingIn(tables: Tables, own: Writing): Writing[] {
  if (own.table.mode === 'update' || own.table.kind === 'watched') return [];
  return tables
    .sharing(own.table)
    .filter(
      ({ job, table }) =>
        table.mode === 'update' && table.name === own.table.name && job.dataset === own.job.dataset,
    )
    .filter(({ job }) => !job.retired || own.job.retired);
}
