// A follower's table holds what its transform makes of the rows that it follows. A transform may filter
// a row, give it another key or make several, so the job notes which keys each followed row, its
// origin, has given. When an origin changes or goes, the keys that no origin gives any more are removed.
//
// The notes are written with the stage, whether or not that is ever published. So a key that is no longer
// given is only marked as dropped, and a pass that meets its origin again drops it again.
import { hash } from 'node:crypto';
import { Registry } from '../../../data/journal/registry';
import { list, parameter, raw, sql, type Sql } from '../../../data/sql';
import type { Destination } from '../../../data/stores/dialect';
import { definitionsOfOwn, ORIGINS, savedText } from '../../../data/stores/own-tables';
import { slices } from '../../../data/stores/rows';
import { digest } from '../../../data/stores/sql';
import type { StoredRow } from '../../../data/stores/table';
import type { Row } from '../../../job/context';
import type { ChangeRow } from '../../../job/sources/changes';
import type { Chunk, Rows } from '../../pass/chunk';
import { DeliveredKeys, isIn } from '../../release/delivered-keys';
import { REMOVE, type Stage } from '../../release/stage';
import type { StageRecord, TableRequest } from '../../release/state';
import type { ColumnMap } from '../../../data/table/column-map';
import { keyReader } from './rows/row-reader';

const LONGEST_ID = 100;
const AT_ONCE = 1000;

/** A chunk of `changes()` as a table sees it. Each number is the index of a change in the batch. */
export interface Changes {
  rows: Rows;
  /** The change that each of those rows was made of. */
  origins: number[];
  /** The deletes that the transform let through, each as the row that it names. */
  deletes: [origin: number, row: Row][];
}

const isChange = (row: Row): row is ChangeRow =>
  ['INSERT', 'UPDATE', 'DELETE'].includes(row.op as string) &&
  'key' in row &&
  'before' in row &&
  'after' in row;

/** A change that no transform has turned into something else stands for its `after`. */
export function splitChanges(chunk: Chunk): Changes {
  const rows: Row[] = [];
  const indexes: number[] = [];
  const deletes: Changes['deletes'] = [];
  const originOf = (index: number): number => chunk.origins?.[index] ?? index;
  (chunk.rows as Row[]).forEach((row, index) => {
    const after = isChange(row) ? row.after : row;
    if (after) {
      rows.push(after);
      indexes.push(index);
    } else deletes.push([originOf(index), { ...(row.before as Row), ...(row.key as Row) }]);
  });
  const reject: Rows['reject'] = (at, rejection) => chunk.reject(indexes[at]!, rejection);
  return {
    rows: { batch: chunk.batch, header: undefined, rows, reject },
    origins: indexes.map(originOf),
    deletes,
  };
}

export interface Following {
  map: ColumnMap;
  request: TableRequest;
  followed: string;
  /** Marks what this pass has given and dropped: the fence of its first run. */
  stamp: number;
}

export class Origins {
  private readonly table: Sql;
  private readonly keyOf: (row: Row) => StoredRow | undefined;
  /** Whether a key goes for not being given. A row of the followed table itself isn't the job's to drop. */
  readonly infers: boolean;

  private constructor(
    private readonly following: Following,
    private readonly list: string,
    private readonly into: Destination,
  ) {
    const { map, request, followed } = following;
    const { tableIdentity } = request.store.syntax;
    this.table = raw(into.table);
    this.keyOf = keyReader(map);
    this.infers =
      !request.task.backfill && tableIdentity(followed) !== tableIdentity(map.target.name);
  }

  /** Outside a transaction. A preview works on a copy. */
  static async open(following: Following): Promise<Origins> {
    const { store, job, task } = following.request;
    const { table, key, scope } = following.map.layout();
    const about = [task.job.name, table, savedText([key.length, scope.map(({ value }) => value)])];
    const list = digest(about, 16);
    let name = ORIGINS;
    if (job.isPreview) {
      const definitions = definitionsOfOwn(store, ORIGINS);
      name = await job.work.create({ role: 'origins', definitions });
      await store.dialect.schema.createIndex(`${name}_t`, name, ['target']);
      if (await store.has(ORIGINS)) {
        await store.run(
          sql`INSERT INTO ${raw(name)} SELECT * FROM ${raw(ORIGINS)} WHERE ${isIn(sql`origin`, list)}`,
        );
      }
    }
    const { columns } = (await store.inspect(name))!;
    const declared = columns.map(({ type }) => type);
    return new Origins(following, list, { table: name, columns, declared, replaceBy: [0, 1] });
  }

  /** Inside the chunk's transaction. `keys` has the key of each row that was staged, by its index. */
  async note(chunk: Chunk, changes: Changes, keys: Map<number, StoredRow>): Promise<void> {
    const { stamp, request } = this.following;
    const inputs = chunk.batch.rows as ChangeRow[];
    const ids = inputs.map(({ key }) => this.idOf(originText(key)));
    const made = new Set(changes.origins);
    // A row that was rejected keeps what its origin gave before, as in a mirror.
    const failed = new Set([
      ...changes.origins.filter((_, index) => !keys.has(index)),
      ...chunk.rejectedInBatch().filter((origin) => !made.has(origin)),
    ]);
    const deleted = changes.deletes.map(([origin]) => origin);
    // A delete that the transform keeps back leaves the rows.
    const remade = [...inputs.keys()].filter(
      (at) => this.infers && !failed.has(at) && (made.has(at) || inputs[at]!.op !== 'DELETE'),
    );
    const set = async (origins: number[], change: Sql, condition = sql``): Promise<void> => {
      for (const some of slices(origins, AT_ONCE)) {
        const among = list(some.map((origin) => parameter(ids[origin]!)));
        await request.store.run(
          sql`UPDATE ${this.table} SET ${change} WHERE origin IN (${among}) ${condition}`,
        );
      }
    };
    await set([...failed], sql`met = ${stamp}`, sql`AND dropped IS NULL`);
    await set(remade, sql`dropped = ${stamp}, deleted = NULL`);
    await set(deleted, sql`dropped = ${stamp}, deleted = 1`);

    const entries = new Map<string, StoredRow>();
    const add = (origin: string, key: StoredRow, marks: StoredRow): void => {
      const text = savedText(key);
      const target = this.idOf(text);
      entries.set(origin + target, [origin, target, target.endsWith(text) ? null : text, ...marks]);
    };
    // A delete also names a key itself, which may be that of a row whose origin is not on record.
    for (const [origin, row] of changes.deletes) {
      const key = this.keyOf(row);
      if (key) add(`${ids[origin]}!`, key, [null, stamp, 1]);
    }
    for (const [index, key] of keys) add(ids[changes.origins[index]!]!, key, [stamp, null, null]);
    if (entries.size > 0) await request.store.dialect.bulk.append(this.into, [...entries.values()]);
  }

  /** Once the source has ended: whether `remove` may find anything. */
  async hasDropped(everyRow: boolean): Promise<boolean> {
    const { stamp, request } = this.following;
    const goes = everyRow && this.infers ? this.isUnmet() : sql`1 = 0`;
    const found = await request.store.select(
      sql`SELECT 1 FROM ${this.table} WHERE ${isIn(sql`origin`, this.list)}
        AND (dropped = ${stamp} OR ${goes}) LIMIT 1`,
    );
    return found.length > 0;
  }

  /** Inside a transaction: stages a removal for each key that the pass has dropped and no origin gives. */
  async remove(
    stage: Stage,
    record: StageRecord,
    everyRow: boolean,
    delivered: DeliveredKeys | undefined,
  ): Promise<void> {
    const { stamp, request } = this.following;
    const { store } = request;
    const own = isIn(sql`origin`, this.list);
    if (everyRow && this.infers) {
      await store.run(
        sql`UPDATE ${this.table} SET dropped = ${stamp} WHERE ${own} AND ${this.isUnmet()}`,
      );
    }
    // What this very pass has staged is the job's own, though it is in no table yet.
    const cause = sql`CASE WHEN max(met) = ${stamp} THEN 'staged'
      WHEN max(deleted) = 1 THEN 'deleted' ELSE 'dropped' END`;
    for (const kind of ['staged', 'deleted', 'dropped']) {
      const before = record.rows;
      for await (const keys of this.droppedKeys(sql`${cause} = ${parameter(kind)}`))
        await stage.append(record, keys, { mark: REMOVE }, () => undefined);
      if (kind === 'staged' || record.rows === before || !delivered) continue;
      record.removals! -= await delivered.spareOthersRows(record, before, kind === 'dropped');
    }
    // An undo may bring a dropped key back, for as long as its release is on record.
    const registry = new Registry(store, record.layout.table);
    const [oldest] = delivered
      ? await registry.releases(registry.ofJob(request.task.job.name), 1)
      : [];
    const horizon = Math.min(oldest?.run.fence ?? stamp, stamp);
    await store.run(sql`DELETE FROM ${this.table} WHERE ${own} AND dropped < ${horizon}`);
  }

  /** How many keys the origins now give. */
  countGiven(): Promise<number> {
    return this.following.request.store.number(
      sql`SELECT count(DISTINCT target) FROM ${this.table}
        WHERE ${isIn(sql`origin`, this.list)} AND dropped IS NULL`,
    );
  }

  private isUnmet(): Sql {
    return sql`coalesce(met, 0) <> ${this.following.stamp}`;
  }

  /** Those that no origin gives, and whose entries meet the condition. A page of origins at a time. */
  private async *droppedKeys(having: Sql): AsyncGenerator<StoredRow[]> {
    const { stamp, request } = this.following;
    const column = async (query: Sql): Promise<Sql[]> =>
      (await request.store.select(query)).map(([text]) => parameter(text!));
    const dropped = sql`${this.table} WHERE dropped = ${stamp}`;
    for (let after = parameter(`${this.list}:`); ;) {
      const origins = await column(
        sql`SELECT DISTINCT origin FROM ${dropped} AND origin > ${after}
          AND origin < ${parameter(`${this.list};`)} ORDER BY origin LIMIT ${AT_ONCE}`,
      );
      if (origins.length === 0) return;
      const targets = await column(
        sql`SELECT DISTINCT target FROM ${dropped} AND origin IN (${list(origins)})`,
      );
      for (const some of slices(targets, AT_ONCE)) {
        // A key that several origins have dropped belongs to the page of the first.
        const rows = await request.store.select(
          sql`SELECT target, max(key_values) FROM ${this.table} WHERE target IN (${list(some)})
            GROUP BY target HAVING count(dropped) = count(*) AND ${having}
              AND min(CASE WHEN dropped = ${stamp} THEN origin END) > ${after}`,
        );
        yield rows.map(([target, long]) =>
          this.keyIn(String(long ?? String(target).slice(this.list.length + 1))),
        );
      }
      after = origins.at(-1)!;
    }
  }

  private keyIn(text: string): StoredRow {
    const { columns, key } = this.following.map;
    return (JSON.parse(text) as StoredRow).map((value, at) =>
      columns[key[at]!]!.type === 'integer' && typeof value === 'string' ? BigInt(value) : value,
    );
  }

  /** Short ones stay as they are, so that rows in key order fill the index in order. */
  private idOf(text: string): string {
    return `${this.list}:${text.length <= LONGEST_ID ? text : hash('sha256', text)}`;
  }
}

/** The same whether the row came from the table or from its journal, and once its key is widened. */
function originText(key: Row): string {
  const names = Object.keys(key).sort();
  return JSON.stringify(names.map((name) => savedText(key[name]).replace(/^"|"$/g, '')));
}
