// What `freshet check` says of a database server: who else can read there, and what it replicates.
import { journalOf } from '../../data/journal/registry';
import type { Host } from '../../data/stores/host';
import { hostOf } from '../../data/stores/open';
import { OWN_TABLES } from '../../data/stores/own-tables';
import type { DataStore } from '../../data/stores/store';
import { notesPrefixOf, workPrefixOf } from '../../data/stores/work-tables';
import type { SyncJob } from '../../job/define';
import { tablesOf } from '../../job/description';
import { describeTarget } from '../../job/targets/describe';
import type { Warnings } from '../../protocol/inspection';
import { listed } from '../../support/words';
import { eventsTableOf } from '../../data/sessions/ledger';

export async function adviceOnStore(
  store: DataStore,
  tables = Object.keys(OWN_TABLES),
): Promise<Warnings> {
  // Any question about tables shows whether a file is a database.
  await store.inspect(tables[0]!);
  const host = await hostOf(store);
  return [...(await host.review()), ...(await forSubscribers(host, tables))];
}

export async function adviceOnJob(store: DataStore, name: string, job: SyncJob): Promise<Warnings> {
  const host = await hostOf(store);
  const tables = tablesOf(describeTarget(job.target));
  const advice: Warnings = [];
  // Anyone may read the rows of the other public jobs through the API.
  if (job.public === undefined || job.public === 'statistics') {
    for (const table of tables) {
      const readers = await host.readersOf(table.name);
      if (readers.length === 0) continue;
      advice.push(
        `Its rows are not public, but ${listed(readers)} can read ${table.name} in the database.`,
      );
    }
  }

  const needed = tables.flatMap((table) => {
    if (table.kind === 'sessions') return [table.name, eventsTableOf(table.name)];
    return tables[0]!.keepsChanges === false
      ? table.name
      : [table.name, journalOf(store, table.name)];
  });
  const notes = await store.tablesStartingWith(notesPrefixOf(name));
  if (notes.length === 0 && tables[0]?.mode === 'mirror') notes.push(`${notesPrefixOf(name)}*`);
  // They are never written to a subscriber, but it can't refresh its subscription without them.
  const waiting = await store.tablesStartingWith(workPrefixOf(name));
  return [...advice, ...(await forSubscribers(host, [...needed, ...notes, ...waiting]))];
}

async function forSubscribers(host: Host, tables: string[]): Promise<Warnings> {
  const publications = await host.publications();
  if (publications.length === 0) return [];
  return [`A subscriber to ${listed(publications)} needs the tables ${tables.join(', ')}.`];
}
