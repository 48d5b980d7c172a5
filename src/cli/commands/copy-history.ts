import { prepareFolders } from '../../config/home';
import { settingsOf } from '../../config/settings';
import { copyHistory } from '../../history/copy';
import type { History } from '../../history/history';
import { openHistory } from '../../history/open';
import { MINUTE } from '../../job/duration';
import { queueRefill, type Refill } from '../../scheduler/runs/refill';
import { parseDatabaseUrl } from '../../support/database-url';
import { messageOf } from '../../support/errors';
import { counted, listed } from '../../support/words';
import { readConfig } from '../project';

// Each store waits, inside its transaction, while the other works.
const leaseMs = 10 * MINUTE;

export async function copyHistoryTo(url: string): Promise<number> {
  const address = parseDatabaseUrl(url);
  if (address.kind === 'sqlite') {
    throw new Error('Give the URL of a PostgreSQL, MySQL or MariaDB database.');
  }
  const config = await readConfig();
  const settings = settingsOf(config);
  const present = parseDatabaseUrl(settings.databaseUrl);
  if (present.kind !== 'sqlite' && present.label === address.label) {
    throw new Error(
      `The history store is ${address.label} already. Copy first, and change FRESHET_DATABASE_URL afterwards.`,
    );
  }
  prepareFolders(settings);

  let refill: Refill | undefined;
  const source = await openHistory({ databaseUrl: settings.databaseUrl, leaseMs });
  let target: History | undefined;
  try {
    target = await openHistory({ databaseUrl: url, leaseMs }).catch((error: unknown) => {
      const cause = messageOf(error).replaceAll('FRESHET_DATABASE_URL', 'the URL');
      throw new Error(`${address.label} can't be used. ${cause}`);
    });
    const copied = await copyHistory(source, target, async (tx) => {
      // Unless it is named, the data store is wherever the history is.
      if (config.dataUrl === undefined) refill = await queueRefill(tx, 'freshet copy-history');
    });
    const counts = ['job', 'run', 'alert'].map((noun) =>
      counted(copied.get(`freshet_${noun}s`) ?? 0, noun),
    );
    console.log(`Copied ${listed(counts)} to ${address.label}.`);
  } finally {
    await Promise.all([source.close(), target?.close()]);
  }

  const data = parseDatabaseUrl(settings.dataUrl);
  console.log(
    [
      'Now set FRESHET_DATABASE_URL to that database, and start Freshet. The old history is as it was.',
      ...aboutTheData(data.kind === 'sqlite' ? `sqlite:${data.path}` : data.label, refill),
    ].join('\n'),
  );
  return 0;
}

function aboutTheData(place: string, refill?: Refill): string[] {
  if (!refill) return [`The synced tables stay in ${place}, as FRESHET_DATA_URL says.`];
  const { queued, left } = refill;
  if (queued.length + left.length === 0) return [];
  return [
    `The synced tables were not copied: they are in ${place}, and start empty in the new database.`,
    queued.length > 0 && `These jobs refill theirs as soon as Freshet starts: ${listed(queued)}.`,
    left.length > 0 && `These do at their next run: ${listed(left)}.`,
    "Rows that a source no longer has, such as past events, won't come back. To go on with the old tables instead, set FRESHET_DATA_URL to them.",
  ].filter((line) => line !== false);
}
