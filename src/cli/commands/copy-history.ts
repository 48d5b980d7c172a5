import { prepareFolders } from '../../config/home';
import { settingsOf } from '../../config/settings';
import { copyHistory } from '../../history/copy';
import type { History } from '../../history/history';
import { openHistory } from '../../history/open';
import type { Transaction } from '../../history/transaction';
import { tablesOf } from '../../job/description';
import { HOUR } from '../../job/duration';
import { queueRefill, type Refill } from '../../scheduler/runs/refill';
import { Threads } from '../../scheduler/threads/threads';
import { parseDatabaseUrl } from '../../support/database-url';
import { messageOf } from '../../support/errors';
import { counted, listed } from '../../support/words';
import { Inspector } from '../inspector';
import { readConfig } from '../project';

// Each store waits, inside its transaction, while the other works.
const leaseMs = 4 * HOUR;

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

  let moved: Moved | undefined;
  const source = await openHistory({ databaseUrl: settings.databaseUrl, leaseMs });
  let target: History | undefined;
  try {
    target = await openHistory({ databaseUrl: url, leaseMs }).catch((error: unknown) => {
      const cause = messageOf(error).replaceAll('FRESHET_DATABASE_URL', 'the URL');
      throw new Error(`${address.label} can't be used. ${cause}`);
    });
    const copied = await copyHistory(source, target, async (tx) => {
      // Unless it is named, the data store is wherever the history is.
      if (config.dataUrl === undefined) moved = await moveData(tx, settings.dataUrl, url);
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
      ...aboutTheData(data.kind === 'sqlite' ? `sqlite:${data.path}` : data.label, moved),
    ].join('\n'),
  );
  return 0;
}

interface Moved {
  tables: { copied: string[]; left: string[] };
  refill: Refill;
}

async function moveData(tx: Transaction, from: string, to: string): Promise<Moved> {
  const jobs = (await tx.lockJobs({})).filter(({ description }) => description.kind === 'sync');
  const waiting = jobs.filter((job) => job.heldRunId !== null).map(({ name }) => name);
  if (waiting.length > 0) {
    throw new Error(
      `Rows of ${listed(waiting)} are held, and would be left behind. Approve or discard them first.`,
    );
  }
  const inspector = new Inspector(new Threads(), leaseMs / 2);
  try {
    const all = jobs.flatMap(({ description }) => tablesOf(description.table));
    const tables = await inspector.ask('move', { from, to, tables: all });
    return { tables, refill: await queueRefill(tx, 'freshet copy-history') };
  } finally {
    await inspector.close();
  }
}

function aboutTheData(place: string, moved?: Moved): string[] {
  if (!moved) return [`The synced tables stay in ${place}, as FRESHET_DATA_URL says.`];
  const { tables, refill } = moved;
  const about = (words: string, names: string[]): string[] =>
    names.length > 0 ? [`${words}: ${listed(names)}.`] : [];
  return [
    ...about('These tables were copied, without their journals', tables.copied),
    ...about(`These stay in ${place}, being your own or in both places`, tables.left),
    ...about('These jobs read their whole source as soon as Freshet starts', refill.queued),
    ...about('These do at their next run', refill.left),
  ];
}
