import { join } from 'node:path';
import { sessions, type SessionsOptions } from '../../src';
import { describeSessions } from '../../src/job/targets/describe';
import { tableRows } from '../../src/reading/rows';
import { temporaryFolder } from '../support/files';
import { bench, type NewDatabase } from '../sync/store-contract/harness';

export const newSqlite = () => `sqlite:${join(temporaryFolder(), 'data.db')}`;

const EPOCH = Date.parse('2020-01-01T00:00:00Z');
export const minute = (n: number) => new Date(EPOCH + n * 60_000).toISOString();

export const RULE = { key: 'id', time: 'at', state: 's', active: ['on'], idle: ['off'] };

/** Events from `state@minute`, as in `off@0 on@5`. */
export const events = (text: string, id = 'a') =>
  text.split(' ').map((word) => {
    const [s, at] = word.split('@');
    return { id, at: minute(Number(at)), s };
  });

/** Runs syncs into the sessions table `charges` of one database, in this thread. */
export async function charges(newDatabase: NewDatabase, base: Partial<SessionsOptions> = {}) {
  const { sync, sql, withStore } = await bench(newDatabase);
  let target = sessions('charges', { ...RULE, ...base });

  type Given = Parameters<typeof sync>;
  function feed(rows: Given[0], options: Partial<SessionsOptions> = {}, extra: Given[2] = {}) {
    target = sessions('charges', { ...RULE, ...base, ...options });
    return sync(rows, {}, { target, ...extra });
  }

  const rows = (where = {}, first = 1000) =>
    withStore(async (store) => {
      const all: any[] = [];
      for (let after: string | undefined; ;) {
        const page = await tableRows(store, [describeSessions(target)], { where, first, after });
        all.push(...page.rows);
        if (!page.hasNextPage) return all;
        after = page.endCursor!;
      }
    });

  /** Each session as `start-end tags`, in minutes. */
  const spans = async (where = {}) =>
    (await rows(where)).map(({ started_at, ended_at, tags }) => {
      const [start, end] = [started_at, ended_at].map((t) => t && (Date.parse(t) - EPOCH) / 60_000);
      return [`${start}-${end ?? ''}`, ...tags].join(' ');
    });
  return { feed, rows, spans, sql };
}
