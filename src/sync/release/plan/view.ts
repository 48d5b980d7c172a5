// Shows a plan to the audit and to a preview, a page at a time.
import { noChanges, PREVIEW_SAMPLE_SIZE, type Preview } from '../../../protocol/preview';
import { picked } from '../../../data/stores/rows';
import { allOf } from '../../../data/stores/sql';
import type { StoredRow } from '../../../data/stores/table';
import { shownRow } from '../../targets/shown';
import { SAMPLE_BLOCK, type PlannedRow } from '../audit/release';
import type { JobTable } from '../../../data/table/job-table';
import { NUMBER, OPERATION, opIs, opOf, type Plan } from './plan';

const FIRST_PAGE_ROWS = 20;
const MOST_PAGE_ROWS = 5000;
const PAGE_CHARACTERS = 4_000_000;

export class PlanView {
  constructor(
    private readonly plan: Plan,
    private readonly table: JobTable,
  ) {}

  /** See `ReleaseView.rows`. Each page is sized by the length of the rows before it. */
  async *rows(every: number): AsyncGenerator<PlannedRow[]> {
    const sampled = every > 1 ? [`p.${NUMBER} % ${every * SAMPLE_BLOCK} < ${SAMPLE_BLOCK}`] : [];
    for (let after = 0, size = FIRST_PAGE_ROWS; ;) {
      await this.plan.heedStop();
      const where = allOf([opIs('insert', 'update'), `p.${NUMBER} > ${after}`, ...sampled]);
      const page = await this.page(where, size);
      if (page.length > 0) yield page;
      if (page.length < size) return;
      after = page.at(-1)!.place;
      const length = page.reduce(
        (sum, row) => sum + lengthOf(row.before ?? []) + lengthOf(row.after),
        0,
      );
      size = Math.max(
        1,
        Math.min(MOST_PAGE_ROWS, 8 * size, Math.floor((PAGE_CHARACTERS * size) / length)),
      );
    }
  }

  /** Spread evenly over the keys. */
  sampleOfTable(count: number, size: number): Promise<StoredRow[]> {
    const { table } = this;
    const { exact } = table.store.dialect.syntax;
    const order = table.key.map((field) => exact(table.old(field), field.column)).join(', ');
    return this.oldRows(
      `(SELECT ${table.oldKey()},
          row_number() OVER (ORDER BY ${order}) AS ${NUMBER}
        FROM ${table.sql} t WHERE ${table.isLive()})`,
      `p.${NUMBER} % ${Math.max(Math.floor(size / count), 1)} = 0`,
      count,
    );
  }

  sampleOfGone(count: number): Promise<StoredRow[]> {
    return this.oldRows(this.plan.name, String(opIs('delete')), count);
  }

  async preview(): Promise<Preview> {
    const { fields, key, layout } = this.table;
    const updates = await this.page(String(opIs('update')), PREVIEW_SAMPLE_SIZE);
    return {
      ...noChanges(),
      inserted: (await this.page(String(opIs('insert')), PREVIEW_SAMPLE_SIZE)).map(({ after }) =>
        shownRow(fields, after),
      ),
      updated: updates.map(({ before, after }) => {
        const changed = [...fields.keys()].filter(
          (at) => fields[at]!.updated && before![at] !== after[at],
        );
        const columns = changed.map((at) => fields[at]!);
        return {
          key: shownRow(key, picked(after, layout.key)),
          before: shownRow(columns, picked(before!, changed)),
          after: shownRow(columns, picked(after, changed)),
        };
      }),
      deleted: (await this.sampleOfGone(PREVIEW_SAMPLE_SIZE)).map((row) => shownRow(fields, row)),
    };
  }

  private async page(where: string, size: number): Promise<PlannedRow[]> {
    const { plan, table } = this;
    const { fields } = table;
    const types = fields.map(({ type }) => type);
    const rows = await plan.store.query(
      `SELECT p.${NUMBER}, p.${OPERATION}, ${fields.map(({ sql }) => `p.${sql}`).join(', ')}
       FROM ${plan.name} p WHERE ${where} ORDER BY p.${NUMBER} LIMIT ${size}`,
      [],
      ['integer', 'text', ...types],
    );
    const isUpdate = (row: StoredRow): boolean => opOf(row[1]) === 'update';
    // A query of its own, since a row of both would pass PostgreSQL's limit on columns.
    const olds = rows.some(isUpdate)
      ? await plan.store.query(
          `SELECT p.${NUMBER}, ${fields.map((field) => table.old(field)).join(', ')}
           FROM ${plan.name} p ${this.joinTarget()}
           WHERE ${where} AND ${opIs('update')} AND p.${NUMBER} <= ${rows.at(-1)![0]}`,
          [],
          ['integer', ...types],
        )
      : [];
    const before = new Map(olds.map(([number, ...values]) => [number, values]));
    return rows.map(([number, , ...after]) => ({
      place: Number(number),
      before: before.get(number) ?? null,
      after,
    }));
  }

  private oldRows(keys: string, where: string, count: number): Promise<StoredRow[]> {
    const { table } = this;
    return table.store.query(
      `SELECT ${table.fields.map((field) => table.old(field)).join(', ')}
       FROM ${keys} p ${this.joinTarget()} WHERE ${where} ORDER BY p.${NUMBER} LIMIT ${count}`,
      [],
      table.fields.map(({ type }) => type),
    );
  }

  private joinTarget(): string {
    const { table } = this;
    return `${table.store.dialect.syntax.orderedJoin} ${table.sql} t ON ${table.hasKeyLike('p')}`;
  }
}

function lengthOf(row: StoredRow): number {
  return row.reduce<number>(
    (sum, value) => sum + (typeof value === 'string' ? value.length + 16 : 8),
    0,
  );
}
