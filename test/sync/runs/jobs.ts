import { join } from 'node:path';
import type { SyncJob } from '../../../src/job/define';
import type { RunTask } from '../../../src/protocol/messages';
import type { TableOptions } from '../../../src/job/targets/table';
import { temporaryFolder } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { bench } from '../store-contract/harness';

export { range } from '../store-contract/harness';

/** One job that fills the SQLite table `items`, run as often as a test likes. */
export async function jobOf(
  source: SyncJob['source'],
  options: Partial<TableOptions> = {},
  rest: Partial<SyncJob> = {},
) {
  const store = await bench(() => `sqlite:${join(temporaryFolder(), 'data.db')}`, options);
  const run = (task: Partial<RunTask> = {}) => store.sync([], {}, { source, ...rest, task });
  return { ...store, run };
}

export const csvOf = (rows: { id: unknown; v: unknown }[]) =>
  `id,v\n${rows.map(({ id, v }) => `${id},${v}\n`).join('')}`;

/** Serves a file that a test may replace, with a strong ETag. */
export async function publisher(text: string) {
  const file = { text, url: '', statuses: [] as number[] };
  const { url } = await httpServer(({ headers }, response) => {
    const etag = `"${Buffer.from(file.text).toString('base64')}"`;
    const status = headers['if-none-match'] === etag ? 304 : 200;
    file.statuses.push(status);
    response.writeHead(status, { etag }).end(status === 200 ? file.text : undefined);
  });
  return Object.assign(file, { url });
}
