import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DateTime } from 'luxon';
import { settingsOf, type Settings } from '../../config/settings';
import { HISTORY_TABLES } from '../../history/tables';
import { MINUTE } from '../../job/duration';
import { addsRows, tablesOf } from '../../job/description';
import { loadJobs, type LocalJob } from '../../scheduler/catalog/catalog';
import { Threads } from '../../scheduler/threads/threads';
import { parseDatabaseUrl } from '../../support/database-url';
import { messageOf } from '../../support/errors';
import { Redactor } from '../../support/secrets';
import { counted } from '../../support/words';
import { EXIT } from '../exit';
import { Inspector } from '../inspector';
import { unknownJob } from '../job-names';
import { LocalTables } from '../local-tables';
import { aligned, print, printJson } from '../output';
import { readConfig } from '../project';
import { nextSlots, scheduleInWords } from '../schedule-words';

export interface CheckFlags {
  json?: boolean;
}

interface Checked {
  kind: 'config' | 'store' | 'job';
  name: string;
  /** A store's place, or a job's schedule in words. */
  summary: string;
  nextSlots: DateTime[];
  notes: string[];
  problem: string | null;
}

const checked = (kind: Checked['kind'], name: string, found: Partial<Checked>): Checked => ({
  ...{ kind, name, summary: '', nextSlots: [], notes: [], problem: null },
  ...found,
});

/** Looks at everything and changes nothing: no store is created or migrated. */
export async function check(wanted: string[], { json }: CheckFlags): Promise<number> {
  let settings: Settings | undefined;
  let all: Checked[] = [];
  try {
    settings = settingsOf(await readConfig());
  } catch (error) {
    all = [checked('config', 'config', { problem: messageOf(error) })];
  }
  if (settings) all = await checkProject(settings, wanted);

  const redactor = settings?.redactor ?? new Redactor(process.env);
  all = all.map((one) => ({
    ...one,
    ...redactor.redactAll({ notes: one.notes, problem: one.problem }),
  }));
  const problems = all.filter(({ problem }) => problem !== null).length;
  if (json) printJson({ ok: problems === 0, checks: all });
  else print(...asLines(all), '', problems ? `${counted(problems, 'problem')}.` : 'No problems.');
  return problems ? EXIT.trouble : EXIT.good;
}

async function checkProject(settings: Settings, wanted: string[]): Promise<Checked[]> {
  const threads = new Threads();
  const jobs = await loadJobs(settings, threads);
  const names = jobs.map(({ name }) => name);
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined) throw unknownJob(unknown, names);

  const inspector = new Inspector(threads, MINUTE);
  const local = new LocalTables(jobs, threads, settings.dataUrl);
  try {
    const all = Object.keys(settings.overrides)
      .filter((name) => !names.includes(name))
      .map((name) => `overrides: ${unknownJob(name, names).message}`)
      .map((problem) => checked('config', 'config', { problem }));
    all.push(await checkStore('history store', settings.databaseUrl, inspector, HISTORY_TABLES));
    all.push(await checkStore('data store', settings.dataUrl, inspector));
    const dataUrl = all.at(-1)?.problem ? undefined : settings.dataUrl;
    const ofApi = dataUrl === undefined ? undefined : await local.notes();
    for (const job of jobs.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
      const found = await checkJob(job, jobs, dataUrl, inspector);
      all.push({ ...found, notes: [...found.notes, ...(ofApi?.get(job.name) ?? [])] });
    }
    return all;
  } finally {
    await Promise.all([inspector.close(), local.close()]);
  }
}

async function checkStore(
  name: string,
  url: string,
  inspector: Inspector,
  tables?: string[],
): Promise<Checked> {
  const address = parseDatabaseUrl(url);
  const summary = address.kind === 'sqlite' ? address.path : address.label;
  const notes = address.kind === 'sqlite' && !existsSync(summary) ? ['Yet to be created.'] : [];
  try {
    if (address.kind === 'sqlite') accessSync(nearestThatExists(summary), constants.W_OK);
    notes.push(...(await inspector.ask('store', { url, tables })));
    return checked('store', name, { summary, notes });
  } catch (error) {
    return checked('store', name, { summary, problem: messageOf(error) });
  }
}

function nearestThatExists(path: string): string {
  return existsSync(path) ? path : nearestThatExists(dirname(path));
}

async function checkJob(
  { name, path, description, problem }: LocalJob,
  jobs: LocalJob[],
  dataUrl: string | undefined,
  inspector: Inspector,
): Promise<Checked> {
  if (!description) return checked('job', name, { problem });
  const timing = {
    summary: scheduleInWords(description),
    nextSlots: nextSlots(description, Date.now()),
  };
  const tableWillExist = jobs.some(({ description: other }) => {
    const created = tablesOf(other?.table).filter(addsRows);
    return created.some((table) => table.name === description.table?.name);
  });
  try {
    const notes = await inspector.ask('job', { file: { name, path }, dataUrl, tableWillExist });
    return checked('job', name, { ...timing, notes });
  } catch (error) {
    return checked('job', name, { ...timing, problem: messageOf(error) });
  }
}

function asLines(all: Checked[]): string[] {
  const rows = all.flatMap(({ name, summary, nextSlots: slots, notes, problem }) => {
    const times = slots.map((slot) => slot.toFormat('EEE yyyy-MM-dd HH:mm:ss').replace(/:00$/, ''));
    const next = times.length > 0 ? `Next: ${times.join(', ')}` : '';
    const lines = [...(problem?.split('\n') ?? []), summary, next, ...notes].filter(Boolean);
    const verdict = problem === null ? 'ok' : 'PROBLEM';
    return lines.map((line, at) => (at === 0 ? [verdict, name, line] : ['', '', line]));
  });
  return aligned(rows);
}
