// A table in memory that shows its releases to the audit, as the pipeline does from a database.
import type { Finding } from '../../../src/protocol/release';
import type { StoredValue } from '../../../src/data/columns/value';
import { audit, type AuditMemory } from '../../../src/sync/release/audit/audit';
import {
  type AuditedColumn,
  type PlannedRow,
  type ReleaseView,
  SAMPLE_BLOCK,
} from '../../../src/sync/release/audit/release';

export type Row = Record<string, StoredValue>;

export interface TableOptions {
  key?: string;
  mode?: ReleaseView['mode'];
  maxShrink?: number;
  checks?: boolean;
  columns?: Record<string, Partial<AuditedColumn>>;
}

export class MemoryTable {
  memory: AuditMemory | undefined;
  private rows = new Map<StoredValue, Row>();
  private readonly names = new Set<string>();

  constructor(private readonly options: TableOptions = {}) {}

  /** Audits the rows, and changes nothing until `publish` is called. */
  async review(rows: Row[], more: Partial<ReleaseView> = {}) {
    const { key = 'id', mode = 'mirror', maxShrink = 0.1, checks = true } = this.options;
    const names = [...new Set([...this.names, ...Object.keys(rows[0] ?? {})])];
    const valuesOf = (row: Row) => names.map((name) => row[name] ?? null);
    const next = new Map<StoredValue, Row>();
    const plan: PlannedRow[] = [];
    for (const [place, row] of rows.entries()) {
      if (next.has(row[key]!)) continue;
      next.set(row[key]!, row);
      const old = this.rows.get(row[key]!);
      if (old && names.every((name) => (old[name] ?? null) === (row[name] ?? null))) continue;
      plan.push({ place, before: old ? valuesOf(old) : null, after: valuesOf(row) });
    }
    const present = [...this.rows.values()];
    const gone = mode === 'mirror' ? present.filter((row) => !next.has(row[key]!)) : [];
    const inserted = plan.filter(({ before }) => !before).length;
    const view: ReleaseView = {
      mode,
      columns: names.map((name) => ({
        name,
        type: 'text',
        isKey: name === key,
        audited: name !== key,
        isNew: !this.names.has(name),
        ...this.options.columns?.[name],
      })),
      size: present.length,
      inserted,
      updated: plan.length - inserted,
      gone: gone.length,
      async *rows(every) {
        yield plan.filter(({ place }) => place % (every * SAMPLE_BLOCK) < SAMPLE_BLOCK);
      },
      sampleOfTable: async (count) => present.slice(0, count).map(valuesOf),
      sampleOfGone: async (count) => gone.slice(0, count).map(valuesOf),
      blame: async () => {},
      ...more,
    };
    const { findings, remembered } = await audit(view, this.memory, { maxShrink, checks });
    const publish = () => {
      this.memory = JSON.parse(JSON.stringify(remembered(findings)));
      this.rows = mode === 'mirror' ? next : new Map([...this.rows, ...next]);
      for (const name of names) this.names.add(name);
    };
    return { findings, publish };
  }

  /** Publishes the rows, approving them if they have findings. */
  async publish(rows: Row[]): Promise<Finding[]> {
    const { findings, publish } = await this.review(rows);
    publish();
    return findings;
  }
}
