import { setTimeout as sleep } from 'node:timers/promises';
import { connectTo } from '../support/connect';
import { MIRRORS, ROWS } from './workload';

const EVERY_MS = 40;

/** The application. Each release of a mirror has all its rows, and one version in all of them. */
export class Reader {
  readonly mixtures: string[] = [];
  reads = 0;

  async watch(url: string, signal: AbortSignal) {
    const { query, close } = connectTo(url);
    const sql = MIRRORS.map(
      (table) =>
        `select '${table}' as name, count(*) as size, count(distinct version) as versions from ${table}`,
    ).join(' union all ');
    while (await sleep(EVERY_MS, true, { signal }).catch(() => false)) {
      // It fails while the database is away.
      for (const seen of await query(sql).catch(() => [])) {
        this.reads++;
        if (Number(seen.size) !== ROWS || Number(seen.versions) !== 1)
          this.mixtures.push(JSON.stringify(seen));
      }
    }
    await close().catch(() => undefined);
  }
}
