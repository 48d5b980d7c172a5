import { eventsTableOf, LEDGER, selectLedger } from '../../../data/sessions/ledger';
import { slices } from '../../../data/stores/rows';
import { list, parameter, sql, type Sql } from '../../../data/sql';
import type { StoreReader } from '../../../data/stores/store';
import type { StoredRow } from '../../../data/stores/table';
import type { TargetRequest } from '../target';
import { isTail, type Block } from './blocks';
import type { Ledger } from './ledger';
import { pack, unpack, unpackTail } from './packing';
import { layoutOf, RowWriter } from './storage';

// The first column of the key. It keeps the tails, which every chunk rewrites, close together.
const TAILS = 1;
const SEALED = 2;

const PROBES_A_STATEMENT = 100;

/** Asks for a key's first `limit` sealed blocks that end at `time` or later. */
export interface Probe {
  stream: string;
  time: number;
  limit: number;
}

/** The table beside a table of sessions, which holds its events and its ledger. */
export class EventStore {
  private readonly from: Sql;

  private constructor(
    private readonly store: StoreReader,
    readonly name: string,
    private readonly writer: RowWriter,
  ) {
    this.from = sql`FROM ${store.name(name)}`;
  }

  /** Outside a transaction. Every other method is called inside one. */
  static async open(sessionsTable: string, request: TargetRequest): Promise<EventStore> {
    const layout = layoutOf(
      eventsTableOf(sessionsTable),
      [
        { name: 'shelf', type: 'integer' },
        { name: 'stream', type: 'text' },
        { name: 'upto', type: 'integer' },
        { name: 'body', type: 'text' },
      ],
      [0, 1, 2],
    );
    const writer = await RowWriter.open(layout, request);
    return new EventStore(request.store, writer.layout.table, writer);
  }

  /** Does nothing if another job has just added one. */
  async addLedger(ledger: Ledger): Promise<void> {
    await this.writer.tryToInsert([[LEDGER, '', 0, JSON.stringify(ledger)]]);
  }

  /** The ledger's lock makes jobs that feed one table take turns. */
  async withLedger<T>(work: (ledger: Ledger) => T | Promise<T>): Promise<T> {
    const ledger = await selectLedger<Ledger>(
      this.store,
      this.name,
      this.store.syntax.locking?.update,
    );
    if (!ledger) throw new Error(`The table ${this.name} was emptied during the run.`);
    const result = await work(ledger);
    await this.writer.replace([[LEDGER, '', 0, JSON.stringify(ledger)]]);
    return result;
  }

  /** `neededFrom` gives the time of a key's earliest new event. */
  async tailsOf(
    streams: readonly string[],
    neededFrom: (stream: string) => number,
  ): Promise<Map<string, Block>> {
    const among = sql`stream IN (${list(streams.map((stream) => parameter(stream)))})`;
    const tails = new Map<string, Block>();
    for (const row of await this.tails(among)) {
      tails.set(row[0], unpackTail(row[0], row[1], neededFrom(row[0])));
    }
    return tails;
  }

  /** Whole, and in the store's order of keys. */
  async tailsAfter(last: string, limit: number): Promise<Block[]> {
    const rows = await this.tails(sql`stream > ${parameter(last)} ORDER BY stream LIMIT ${limit}`);
    return rows.map(([stream, body]) => unpackTail(stream, body, -Infinity));
  }

  /** For each probe, its blocks in any order. */
  async probe(probes: readonly Probe[]): Promise<Block[][]> {
    const found = probes.map((): Block[] => []);
    // MariaDB has no lateral join, and this is the one form that every store answers by its index.
    let start = 0;
    for (const some of slices(probes, PROBES_A_STATEMENT)) {
      const selects = some.map(
        ({ stream, time, limit }, at) =>
          sql`SELECT ${at}, upto, body ${this.from} WHERE shelf = ${SEALED} AND stream = ${parameter(stream)}
            AND upto >= ${integer(time)} ORDER BY upto LIMIT ${integer(limit)}`,
      );
      const rows = await this.store.select(
        list(selects.map(this.store.syntax.unionArm), ' UNION ALL '),
      );
      for (const [at, until, body] of rows) {
        const { stream } = some[Number(at)]!;
        found[start + Number(at)]!.push(unpack(stream, Number(until), body as string));
      }
      start += some.length;
    }
    return found;
  }

  async save(blocks: readonly Block[]): Promise<void> {
    const updated: StoredRow[] = [];
    const inserted: StoredRow[] = [];
    for (const block of blocks) {
      const { stream, until, stored } = block;
      const { text: body, sealed } = pack(block);
      if (sealed) inserted.push([SEALED, stream, sealed.until, sealed.text]);
      const row = isTail(block) ? [TAILS, stream, 0, body] : [SEALED, stream, until, body];
      (stored ? updated : inserted).push(row);
    }
    await this.writer.replace(updated);
    await this.writer.insert(inserted);
  }

  /** Drops the blocks that end before a time. A key's tail always stays. */
  async prune(time: number): Promise<void> {
    await this.store.select(
      sql`DELETE ${this.from} WHERE shelf = ${SEALED} AND upto < ${integer(time)}`,
    );
  }

  private async tails(condition: Sql): Promise<[string, string][]> {
    const query = sql`SELECT stream, body ${this.from} WHERE shelf = ${TAILS} AND ${condition}`;
    return (await this.store.select(query)) as [string, string][];
  }
}

const integer = (value: number): Sql => parameter(value, 'integer');
