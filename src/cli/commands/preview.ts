import { settingsOf } from '../../config/settings';
import type { TableDescription } from '../../job/description';
import type { Preview, ShownRow } from '../../protocol/preview';
import { countsAsFresh } from '../../protocol/outcome';
import type { ChangeCounts } from '../../protocol/release';
import type { Ending } from '../../scheduler/runs/finish';
import { countsInWords } from '../../scheduler/narrate';
import { Threads } from '../../scheduler/threads/threads';
import { runUnrecorded } from '../../scheduler/threads/unrecorded';
import { clipped, counted, listed } from '../../support/words';
import { EXIT } from '../exit';
import { loadJob } from '../job-names';
import { aligned, oneLine, print, printJson } from '../output';
import { withProgress } from '../progress';
import { readConfig } from '../project';
import { rejectsInWords, type RunOptions } from '../run-record';
import { onTermination } from '../signals';

export interface PreviewFlags extends RunOptions {
  json?: boolean;
}

const ROWS_SHOWN = 5;
const COLUMNS_SHOWN = 6;
const LONGEST_CELL = 24;

export async function preview(name: string, { json, ...options }: PreviewFlags): Promise<number> {
  const settings = settingsOf(await readConfig());
  const threads = new Threads();
  const job = await loadJob(name, settings, threads);
  if (job.description && job.description.kind !== 'sync') {
    throw new Error(`${name} has no source and target, so there is no telling what it would do.`);
  }
  const task = { ...options, dataUrl: settings.dataUrl, preview: true };
  const ending = await withProgress(name, ({ update }) =>
    runUnrecorded(job, task, threads, { onProgress: update, signal: onTermination() }),
  );

  const { status, reason = null, counts, rejectedRows = [], findings = [] } = ending;
  if (json)
    printJson({ status, reason, counts, findings, ...ending.preview, rejected: rejectedRows });
  else print(...inWords(name, job.description?.table, ending));
  return countsAsFresh(ending) ? EXIT.good : EXIT.trouble;
}

function inWords(name: string, table: TableDescription | undefined, ending: Ending): string[] {
  const { status, reason = '', counts, rejectedRows = [], preview: changes } = ending;
  const noun = table?.kind === 'sessions' ? 'event' : 'row';
  const section = (verb: string, count: number, lines: string[], place = ''): string[] =>
    count > 0
      ? [
          '',
          `It would ${verb} ${counted(count, noun)}${place}${lines.length ? ':' : '.'}`,
          ...lines,
        ]
      : [];
  const sections = (of: Preview | undefined, counts: ChangeCounts, place?: string): string[] => [
    ...section(table ? 'insert' : 'hand its target', counts.inserted, grid(of?.inserted), place),
    ...section('change', counts.updated, differences(of?.updated), place),
    ...section('delete', counts.deleted, grid(of?.deleted), place),
  ];
  const children = changes?.children ?? [];
  const own = { ...counts };
  for (const kind of ['inserted', 'updated', 'deleted'] as const)
    for (const child of children) own[kind] -= child.counts[kind];
  const total = countsInWords(counts);
  return [
    oneLine(`${name}: a run would end ${status}${total && ` (${total})`}. ${reason}`).trimEnd(),
    ...alteration(table?.name, changes),
    ...children.flatMap((child) => alteration(child.table, child)),
    ...sections(changes, own),
    ...children.flatMap((child) => sections(child, child.counts, ` in ${child.table}`)),
    ...section('hold', changes?.held ? counts.held : 0, heldRows(changes?.held)),
    ...section('reject', counts.rejected, rejectsInWords(rejectedRows, counts.rejected)),
    '',
    'Nothing was written.',
  ];
}

function heldRows(held: Preview | undefined): string[] {
  return [held ?? [], held?.children ?? []]
    .flat()
    .flatMap(({ inserted, updated, deleted }) => [
      ...differences(updated),
      ...grid(inserted),
      ...grid(deleted),
    ]);
}

function alteration(table: string | undefined, changes: Preview | undefined): string[] {
  const columns = listed(changes?.newColumns ?? [], 12);
  const deed = changes?.createsTable ? `create ${table}, with` : `add to ${table}:`;
  const altered = (changes?.alteredColumns ?? []).flatMap(({ name, renamedFrom, widenedTo }) => [
    ...(renamedFrom ? [`rename ${renamedFrom} of ${table} to ${name}`] : []),
    ...(widenedTo ? [`widen ${name} of ${table} to ${widenedTo}`] : []),
  ]);
  const deeds = columns ? [`${deed} ${columns}`, ...altered] : altered;
  return deeds.map((one) => oneLine(`It would ${one}.`));
}

function grid(rows: ShownRow[] = []): string[] {
  if (rows.length === 0) return [];
  const all = Object.keys(rows[0] ?? {});
  const names = all.slice(0, COLUMNS_SHOWN);
  const rest = all.length > names.length ? [`(${all.length - names.length} more)`] : [];
  const cells = rows.slice(0, ROWS_SHOWN).map((row) => names.map((name) => row[name] ?? ''));
  const lines = [[...names, ...rest], ...cells];
  return aligned(
    lines.map((line) => line.map((cell) => clipped(cell, LONGEST_CELL))),
    '  ',
  );
}

function differences(changes: Preview['updated'] = []): string[] {
  const value = (text?: string | null): string =>
    JSON.stringify(text == null ? null : clipped(text, 40));
  const rows = changes.slice(0, ROWS_SHOWN).map(({ key, before, after }) => {
    const steps = Object.keys(after).map(
      (name) => `${name}: ${value(before[name])} → ${value(after[name])}`,
    );
    return [Object.values(key).join(', '), listed(steps, 3) || 'is back in the source'];
  });
  return aligned(rows, '  ');
}
