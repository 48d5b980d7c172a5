// A table in memory that shows its releases to the audit, as the pipeline does from a database.
import type { StoredValue } from '../../../src/data/columns/value';
import type { Finding } from '../../../src/protocol/release';
import { audit, type AuditMemory } from '../../../src/sync/release/audit/audit';
import type {
  AuditedColumn,
  PastWanted,
  PlannedRow,
  ReleaseView,
} from '../../../src/sync/release/audit/release';

export type Row = Record<string, StoredValue>;

export interface TableOptions {
  key?: string | string[];
  mode?: ReleaseView['mode'];
  maxShrink?: number;
  checks?: boolean;
  columns?: Record<string, Partial<AuditedColumn>>;
}

export const holding = (findings: Finding[]) => findings.filter(({ holds }) => holds !== 'nothing');

const PAGE_ROWS = 5000;
async function* paged<Item>(items: Item[]) {
  for (let at = 0; at < items.length; at += PAGE_ROWS) yield items.slice(at, at + PAGE_ROWS);
}

export class MemoryTable {
  memory: AuditMemory | undefined;
  rows = new Map<StoredValue, Row>();
  /** Stands for the time: the number of the next release. */
  private now = 0;
  private readonly names = new Set<string>();
  private readonly key: string[];

  constructor(private readonly options: TableOptions = {}) {
    this.key = [options.key ?? 'id'].flat();
  }

  /** Audits the rows, and changes nothing until `publish` is called. */
  async review(rows: Row[], more: Partial<ReleaseView> = {}) {
    const { mode = 'mirror', maxShrink = 0.1, checks = true } = this.options;
    const names = [...new Set([...this.names, ...Object.keys(rows[0] ?? {})])];
    const valuesOf = (row: Row) => names.map((name) => row[name] ?? null);
    const next = new Map(mode === 'mirror' ? [] : this.rows);
    const plan: PlannedRow[] = [];
    for (const [place, row] of rows.entries()) {
      const key = this.keyOf(row);
      if (mode === 'mirror' && next.has(key)) continue;
      next.set(key, row);
      const old = this.rows.get(key);
      if (old === row) continue;
      if (old && names.every((name) => (old[name] ?? null) === (row[name] ?? null))) continue;
      plan.push({ place, before: old ? valuesOf(old) : null, after: valuesOf(row) });
    }
    const present = [...this.rows.values()];
    const inserted = plan.filter(({ before }) => !before).length;
    const loses = next.size < present.length + inserted;
    const gone = loses ? present.filter((row) => !next.has(this.keyOf(row))) : [];
    const blamed = new Map<string, StoredValue[]>();
    const view: ReleaseView = {
      mode,
      columns: names.map((name) => ({
        ...{
          name,
          type: 'text',
          isKey: this.key.includes(name),
          compared: !this.key.includes(name),
        },
        ...{ audited: true, groups: false, isNew: !this.names.has(name) },
        ...this.options.columns?.[name],
      })),
      ...{ size: present.length, offered: rows.length },
      ...{ inserted, updated: plan.length - inserted, gone: gone.length },
      rows: () => paged(plan),
      goneRows: () =>
        paged(gone.map((row, at) => ({ place: rows.length + at, before: valuesOf(row) }))),
      sampleOfTable: async (count) =>
        present.filter((_, at) => at % Math.ceil(present.length / count) === 0).map(valuesOf),
      async valuesAfter(at, { most, among, greatest }) {
        const all = new Set([...next.values()].map((row) => row[names[at]!] ?? null));
        const values = [...all].filter((v) => v !== null && (among?.includes(String(v)) ?? true));
        return greatest ? values.sort().slice(-most) : values.slice(0, most);
      },
      pastRows: async (wanted) => {
        const { places } = wanted;
        const added =
          typeof places === 'number'
            ? plan
                .filter(({ before }) => !before)
                .slice(0, places)
                .map(({ place }) => place)
            : places;
        return this.past(
          names[wanted.time]!,
          added.map((at) => rows[at]!),
          wanted,
        ).map(valuesOf);
      },
      blame: async ({ kind, column = '' }, places) => {
        const keys = places.map((at) => this.keyOf(rows[at] ?? gone[at - rows.length]!));
        blamed.set(kind + column, (blamed.get(kind + column) ?? []).concat(keys));
      },
      ...more,
    };
    const options = { maxShrink, checks, now: this.now, since: 0 };
    const { findings, moved, remembered } = await audit(view, this.memory, options);
    const keysOf = ({ kind, column = '' }: Finding) => blamed.get(kind + column) ?? [];

    /** Publishes what the findings that are not approved leave free. */
    const publish = (approved = findings) => {
      const held = holding(findings).filter((finding) => !approved.includes(finding));
      if (held.some(({ holds }) => holds === 'release')) return;
      for (const key of held.flatMap(keysOf)) {
        if (this.rows.has(key)) next.set(key, this.rows.get(key)!);
        else next.delete(key);
      }
      this.memory = JSON.parse(JSON.stringify(remembered(approved)));
      this.rows = next;
      this.now++;
      for (const name of names) this.names.add(name);
    };
    return { findings, moved, keysOf, publish };
  }

  /** Publishes the rows, approving them if they have findings. */
  async publish(rows: Row[]): Promise<Finding[]> {
    const { findings, publish } = await this.review(rows);
    publish();
    return findings;
  }

  private keyOf(row: Row, names = this.key): StoredValue {
    return names.length === 1 ? row[names[0]!]! : names.map((name) => row[name]).join();
  }

  private past(time: string, added: Row[], { among, most }: PastWanted): Row[] {
    const rest = this.key.filter((name) => name !== time);
    const series = new Set(added.map((row) => this.keyOf(row, rest)));
    const dates = new Set(among);
    const latest = added.reduce((a, b) => (a[time]! > b[time]! ? a : b))[time]!;
    return [...this.rows.values()]
      .filter((row) => (among ? dates.has(row[time]!) : row[time]! < latest))
      .filter((row) => series.has(this.keyOf(row, rest)))
      .sort((a, b) => (a[time]! < b[time]! ? 1 : -1))
      .slice(0, most);
  }
}
