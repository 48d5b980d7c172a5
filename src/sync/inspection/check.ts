import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { JobDefinition } from '../../job/define';
import type { Warnings, InspectorQuestions } from '../../protocol/inspection';
import type { NativeGate } from '../../protocol/native-gate';
import type { Source } from '../../job/sources';
import type { TableTarget } from '../../job/targets/table';
import { withAbsolutePaths } from '../../support/database-url';
import { listed } from '../../support/words';
import { importJob } from '../load-job';
import { isGlob } from '../sources/file/locations';
import { openStore } from '../../data/stores/open';
import type { DataStore } from '../../data/stores/store';
import { ChildMap } from '../release/child-map';
import { columnsToAdd } from '../release/fit';
import { tryChecks } from '../release/table-checks';
import { ColumnMap } from '../../data/table/column-map';
import { WatchedTable } from '../watch/look';
import { adviceOnJob, adviceOnStore } from './hosts';
import { zoneWarnings } from './zones';

async function reading<T>(
  url: string,
  gate: NativeGate,
  read: (store: DataStore) => Promise<T>,
): Promise<T> {
  const store = await openStore(url, { gate, readOnly: true });
  try {
    return await read(store);
  } finally {
    await store.close();
  }
}

export function checkStore(
  { url, tables }: InspectorQuestions['store']['input'],
  gate: NativeGate,
): Promise<Warnings> {
  return reading(url, gate, (store) => adviceOnStore(store, tables));
}

/** Holds a valid job against its table and its file. No source is asked for anything. */
export async function checkJob(
  { file, dataUrl, tableWillExist }: InspectorQuestions['job']['input'],
  gate: NativeGate,
): Promise<Warnings> {
  const job = (await importJob(file)) as JobDefinition;
  if (job.watch) {
    const { watch } = job;
    const url = watch.url ? withAbsolutePaths(watch.url, dirname(file.path)) : dataUrl;
    if (url === undefined || (await reading(url, gate, (store) => WatchedTable.open(store, watch))))
      return [];
    return [`There is no table ${watch.table} now, so a run would be incomplete.`];
  }
  if (!job.source) return [];
  const { source, target } = job;
  const findings = absentFile(source, dirname(file.path));
  if (!('kind' in target) || dataUrl === undefined) return findings;
  const shape = await reading(dataUrl, gate, (store) => store.inspect(target.name));
  findings.push(...zoneWarnings(job, shape));
  findings.push(...(await reading(dataUrl, gate, (store) => adviceOnJob(store, file.name, job))));
  if (target.kind === 'table')
    findings.push(...(await reading(dataUrl, gate, (store) => fit(target, store))));
  if (shape) return findings;
  if (tableWillExist) return [...findings, `The table ${target.name} is yet to be created.`];
  throw new Error(
    `The table ${target.name} doesn't exist, no job creates it, and mode 'update' only fills rows that are there.`,
  );
}

/** No fault, since another program may deliver it in time. */
function absentFile(source: Source, folder: string): Warnings {
  if (!('location' in source) || typeof source.location === 'function' || source.options.each)
    return [];
  return [source.location]
    .flat()
    .filter((location) => !/^\w+:\/\//.test(location) && !isGlob(location, folder))
    .map((location) => resolve(folder, location))
    .filter((path) => !existsSync(path))
    .map((path) => `There is no file ${path} now, so a run would fail.`);
}

async function fit(target: TableTarget, store: DataStore): Promise<Warnings> {
  const own = new ColumnMap(target, await store.inspect(target.name));
  const maps = [own, ...(await ChildMap.allOf(own, store))];
  for (const map of maps) {
    const { options } = 'items' in map ? map.items : map;
    // Until its first run, a job that declares no columns doesn't know them.
    if (map.shape ?? options.columns) await tryChecks(store, options, map.layout(), map.shape);
  }
  return maps.flatMap((map) => {
    const layout = map.layout();
    if (!map.shape) return map === own ? [] : `The table ${layout.table} is yet to be created.`;
    const added = columnsToAdd(layout, map.shape).map(({ name }) => name);
    return added.length > 0 ? `The next release adds to ${layout.table}: ${listed(added)}.` : [];
  });
}
