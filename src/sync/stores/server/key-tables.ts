import { randomInt } from 'node:crypto';
import { keyId } from '../rows';
import type { StoredRow } from '../table';
import type { Fence } from './fence';
import type { Cell, Columns, Server } from './dialect';
import { digest } from './sql';
import type { Target } from './target';

const seenPrefix = (job: string): string => `freshet_seen_${digest([job], 12)}_`;

/** A part as it is stored: never null, so that it compares. */
export const partText = (part: string | null | undefined): string =>
  part == null ? '' : JSON.stringify(part);

/**
 * What a mirror knows of its table's rows, in two tables whose keys have the types of that table's.
 * `seen` lasts for one pass and is then dropped, which takes no time however long it is. `notes`
 * lasts, and holds only the rows that are in a part, were missed or were spared.
 */
export class KeyTables {
  /** The names of the key's columns in both. */
  readonly key: string[];
  readonly notes: string;
  private readonly id: string;
  private prepared?: string;
  private hasParts = false;

  constructor(
    private readonly server: Server,
    private readonly job: string,
    private readonly fence: Fence,
    private readonly target: Target,
  ) {
    const definitions = target.keyColumns.flatMap(({ name, definition }) => [name, definition]);
    this.key = target.keyColumns.map((_, index) => `k${index}`);
    this.id = digest([target.layout.table, ...definitions], 8);
    this.notes = `freshet_notes_${digest([job], 12)}_${this.id}`;
  }

  get seen(): string {
    return `${seenPrefix(this.job)}${this.id}_${this.pass}`;
  }

  get pass(): number {
    return this.fence.pass;
  }

  async prepare(): Promise<void> {
    const version = `${this.pass} ${this.fence.rollbacks}`;
    if (this.prepared === version) return;
    const { schema, session } = this.server;
    const key = this.target.keyColumns.map(({ definition }, at) => `k${at} ${definition} NOT NULL`);
    const primary = `PRIMARY KEY (${this.key.join(', ')})`;
    await schema.createKeyTable(this.seen, [...key, 'visit BIGINT NOT NULL', primary]);
    await schema.createKeyTable(this.notes, [
      ...key,
      'part TEXT',
      'missed INT',
      'spared BIGINT',
      primary,
    ]);
    const parted = await session.select(`SELECT 1 FROM ${this.notes} WHERE part <> '' LIMIT 1`);
    this.hasParts = parted.length > 0;
    this.prepared = version;
  }

  /** Undefined if each key is new and comes once. Else the `keyId`s of those seen before. */
  async see(keys: readonly StoredRow[], part?: string): Promise<Set<unknown> | undefined> {
    if (keys.length === 0) return undefined;
    const { bulk, literal } = this.server;
    await this.prepare();
    this.hasParts ||= part !== undefined;
    if (this.hasParts) await this.note(keys, 'part', literal(partText(part), 'text'));

    const seen = this.columnsOf(this.seen);
    // Tells this statement's rows from earlier ones, which need asking for only if there were any.
    const visit = String(randomInt(2 ** 48 - 1));
    if ((await bulk.insertNew(seen, keys, [['visit', visit]])) === keys.length) return undefined;
    const key = this.key.map((_, index) => index);
    const earlier = await bulk.find(
      { ...seen, plain: true, key, where: [`visit <> ${visit}`] },
      keys,
    );
    const { layout } = this.target;
    const fitted = (cell: Cell, index: number): unknown =>
      this.target.fitCell(cell, layout.key[index]!);
    return new Set(earlier.map((cells) => keyId(cells.map(fitted))));
  }

  async spare(keys: readonly StoredRow[]): Promise<void> {
    if (keys.length === 0) return;
    await this.prepare();
    await this.note(keys, 'spared', String(this.pass));
  }

  private async note(keys: readonly StoredRow[], column: string, value: string): Promise<void> {
    const { bulk, session } = this.server;
    const notes = this.columnsOf(this.notes);
    if ((await bulk.insertNew(notes, keys, [[column, value]])) === keys.length) return;
    await session.run(
      `UPDATE ${this.notes} SET ${column} = ${value}
       WHERE ${bulk.among(notes.columns, keys)} AND (${column} = ${value}) IS NOT TRUE`,
    );
  }

  private columnsOf(table: string): Columns {
    const columns = this.target.keyColumns.map((column, at) => ({ ...column, name: `k${at}` }));
    return { table, columns };
  }
}

/** Safe without the fence: a later run only has higher passes. */
export async function dropSeenKeysBefore(server: Server, job: string, pass: number): Promise<void> {
  for (const table of await server.schema.tablesStartingWith(seenPrefix(job))) {
    if (Number(table.split('_').at(-1)) >= pass) continue;
    await server.session.run(`DROP TABLE IF EXISTS ${server.quote(table)}`);
  }
}
