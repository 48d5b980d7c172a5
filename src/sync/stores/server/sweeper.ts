import type { PartCensus, SweepOrder } from '../table';
import { partText, type KeyTables } from './key-tables';
import type { Server } from './dialect';
import { allOf } from './sql';
import type { Target } from './target';

const PART = "COALESCE(freshet_n.part, '')";

/** Counts and removes the rows that a mirror's pass did not meet. */
export class Sweeper {
  private readonly table: string;
  private readonly key: string[];
  /** In scope, with a whole key, and not marked. */
  private readonly live: string;

  constructor(
    private readonly server: Server,
    private readonly target: Target,
    private readonly keys: KeyTables,
  ) {
    // By its name, as MariaDB takes no alias in a DELETE.
    this.table = server.quote(target.layout.table);
    this.key = target.keyColumns.map(({ name }) => `${this.table}.${server.quote(name)}`);
    this.live = allOf([
      ...this.key.map((column) => `${column} IS NOT NULL`),
      ...target.scope.map((constant) => target.holds(constant, `${this.table}.`)),
      `NOT (${target.isMarked(`${this.table}.`)})`,
    ]);
  }

  async census(): Promise<PartCensus[]> {
    await this.keys.prepare();
    const counted = await this.server.session.select(
      `SELECT ${PART}, count(*), count(CASE WHEN ${this.unseen()} THEN 1 END),
         count(CASE WHEN ${this.unseen()} AND freshet_n.missed = 1 THEN 1 END)
       FROM ${this.joined()} WHERE ${this.live} GROUP BY 1`,
    );
    return counted.map(([part, rows, unseen, missedBefore]) => ({
      part: part === '' ? null : (JSON.parse(String(part)) as string),
      rows: Number(rows),
      unseen: Number(unseen),
      missedBefore: Number(missedBefore),
    }));
  }

  async sweep(orders: readonly SweepOrder[]): Promise<number> {
    const { session, bulk, literal } = this.server;
    const { table, keys, target } = this;
    await keys.prepare();
    const any = (...kinds: SweepOrder['remove'][]): boolean =>
      orders.some(({ remove }) => kinds.includes(remove));
    const inParts = (...kinds: SweepOrder['remove'][]): string => {
      const ordered = orders.filter(({ remove }) => kinds.includes(remove));
      const parts = ordered.map(({ part }) => literal(partText(part), 'text'));
      return parts.length > 0 ? `${PART} IN (${parts.join(', ')})` : '1 = 0';
    };

    let removed = 0;
    if (any('unseen', 'missedBefore')) {
      const removal =
        target.missing.length > 0
          ? `UPDATE ${table} SET ${target.assignments(target.missing, 'NULL')}`
          : `DELETE FROM ${table}`;
      const doomed = `(${inParts('unseen')} OR ${inParts('missedBefore')} AND freshet_n.missed = 1)`;
      const notes = `SELECT 1 FROM ${keys.notes} freshet_n WHERE ${this.isRow('freshet_n')}`;
      const unnotedGo = orders.some(({ part, remove }) => part === null && remove === 'unseen');
      const condition = `(${doomed} AND ${this.notSpared()})`;
      removed = await session.run(
        `${removal} WHERE ${this.live}
         AND NOT EXISTS (SELECT 1 FROM ${keys.seen} freshet_s WHERE ${this.isRow('freshet_s')})
         AND ${unnotedGo ? `NOT EXISTS (${notes} AND ${condition} IS NOT TRUE)` : `EXISTS (${notes} AND ${condition})`}`,
      );
    }

    await session.run(`UPDATE ${keys.notes} SET missed = NULL WHERE missed = 1`);
    if (any('missedBefore', 'none')) {
      await session.run(
        `INSERT INTO ${keys.notes} (${keys.key.join(', ')}, missed)
         SELECT ${this.key.join(', ')}, 1 FROM ${this.joined()}
         WHERE ${this.live} AND ${this.unseen()} AND ${inParts('missedBefore', 'none')}
         ${bulk.orSet(keys.notes, keys.key, 'missed = 1')}`,
      );
    }
    await session.run(
      `DELETE FROM ${keys.notes}
       WHERE COALESCE(part, '') = '' AND missed IS NULL AND COALESCE(spared, -1) <> ${keys.pass}
       OR NOT EXISTS (SELECT 1 FROM ${table} WHERE ${this.isRow(keys.notes)} AND ${this.live})`,
    );
    return removed;
  }

  private joined(): string {
    return `${this.table}
      LEFT JOIN ${this.keys.seen} freshet_s ON ${this.isRow('freshet_s')}
      LEFT JOIN ${this.keys.notes} freshet_n ON ${this.isRow('freshet_n')}`;
  }

  private unseen(): string {
    return `freshet_s.k0 IS NULL AND ${this.notSpared()}`;
  }

  private notSpared(): string {
    return `COALESCE(freshet_n.spared, -1) <> ${this.keys.pass}`;
  }

  private isRow(keyTable: string): string {
    return allOf(this.key.map((column, index) => `${keyTable}.k${index} = ${column}`));
  }
}
