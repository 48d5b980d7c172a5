// The audit looks for signs that a well-formed release is wrong, or some of its rows.
//
// 1. survey.ts reads the changed rows, and counts for each column what became of its values.
// 2. column-rules.ts compares those counts with what the column has shown before (memory.ts).
// 3. table-rules.ts judges the release as a whole: the rows that go, its newest date, the last undo.
// 4. findings.ts names the rows that a rule suspects.
import type { Finding } from '../../../protocol/release';
import { judgeColumn, type Measured } from './column-rules';
import { isRecent, needsContents, sampleContents } from './contents';
import { columnFindings } from './findings';
import { measure } from './measures';
import {
  type AuditMemory,
  ColumnHistory,
  type ColumnMemory,
  newColumn,
  NO_MEMORY,
  rememberSize,
  type StoredMemory,
  withLesson,
} from './memory';
import { widened } from './numbers';
import { occurred } from './peak';
import type { ReleaseView } from './release';
import { beat, type GroupMemory, stallFindings } from './stalls';
import { Survey } from './survey';
import { repeated, rewound, shrank } from './table-rules';
import type { ColumnTally } from './tally';
import { isDate } from './times';

export type { AuditMemory };

/** From so many rows, one value in all of them is no coincidence. */
const ROWS_OF_A_STAMP = 10;

export interface AuditOptions {
  maxShrink: number;
  /** False for `audit: 'off'`: only `SHRANK` applies, and no row is read. */
  checks: boolean;
  /** When the source was read, and when it last changed before that. */
  now: number;
  since: number;
}

export interface Audit {
  findings: Finding[];
  /** What the release changes, held rows included. A stamp is one value in all rows, such as a date of export. */
  moved: 'nothing' | 'stamp' | 'data';
  /**
   * What to keep for the next audit if this release is published. `approved` are the findings whose
   * rows are published with it, by an approval, `force` or `audit: 'warn'`. The others' rows are held.
   */
  remembered: (approved: readonly Finding[]) => AuditMemory;
}

/** The memory once rows that were held have been approved, apart from the rest of their release. */
export function taught(
  stored: StoredMemory | undefined,
  approved: readonly Finding[],
): AuditMemory {
  const memory = { ...NO_MEMORY, ...stored };
  const columns = new Map(memory.columns.map((column) => [column.name, column]));
  for (const lesson of approved.flatMap(({ lessons = [] }) => lessons)) {
    const column = columns.get(lesson.column) ?? newColumn(lesson.column);
    columns.set(lesson.column, { ...withLesson(column, lesson, memory.releases), held: undefined });
  }
  const has = (kind: Finding['kind']): boolean => approved.some((each) => each.kind === kind);
  return {
    ...memory,
    columns: [...columns.values()],
    ...(has('VANISHED') && { vanished: occurred(memory.vanished, memory.releases) }),
    ...((has('VANISHED') || has('SHRANK')) && { sizes: [] }),
  };
}

export async function audit(
  release: ReleaseView,
  stored: StoredMemory | undefined,
  options: AuditOptions,
): Promise<Audit> {
  const memory = { ...NO_MEMORY, ...stored };
  const { size, inserted, updated, gone } = release;
  // A first load has nothing to be compared with. The columns still behave as they did.
  if (size === 0) {
    return { findings: [], moved: 'data', remembered: () => ({ ...memory, sizes: [] }) };
  }
  // An unchanged source doesn't show that a column is steady: it may be polled often.
  if (inserted + updated + gone === 0) {
    return { findings: [], moved: 'nothing', remembered: () => memory };
  }
  const shrunk = await shrank(release, memory, options.maxShrink);
  if (options.checks) return judge(release, await Survey.of(release, memory), shrunk, options);
  return {
    findings: shrunk,
    moved: 'data',
    remembered: (approved) => ({
      ...NO_MEMORY,
      ...rememberSize(memory, release, approved.length > 0),
    }),
  };
}

async function judge(
  release: ReleaseView,
  survey: Survey,
  shrunk: Finding[],
  options: AuditOptions,
): Promise<Audit> {
  const { known } = survey;
  const [gaps, series] = [survey.series?.gap ?? [], survey.series?.remembered ?? known.series];
  const measured = await measureColumns(release, survey);
  const rewinds = await rewindOf(release, survey);
  const mayVanish = shrunk.length + rewinds.length === 0 && options.maxShrink < 1;
  const vanished = mayVanish ? await survey.goneValues.vanished(known) : [];
  // An old file explains its dates, and whatever is odd in a few rows.
  const suspects = [...measured].flatMap(([at, column]) => {
    const suspicions = judgeColumn(column, release).filter(({ holdsRelease }) =>
      rewinds.every(({ column: name }) => holdsRelease && name !== column.tally.column.name),
    );
    return suspicions.length > 0 ? { at, history: column.history, suspicions } : [];
  });
  const named = await columnFindings(suspects, survey, release);
  const { column: dated, dates: latest } = series ?? {};
  const ofColumns = named.findings.map((finding) =>
    dated === undefined ? finding : { ...finding, series: { column: dated, dates: latest } },
  );
  const holding = [...shrunk, ...vanished, ...ofColumns, ...rewinds, ...repeated(release)];

  const stamps = stampsOf(release, survey);
  const { inserted, updated, gone } = release;
  const onlyStamps =
    inserted + gone === 0 && stamps.size > 0 && [...survey.changed].every((at) => stamps.has(at));
  const staying = vanished[0]?.rows ?? 0;
  // Rows that wait come again with each poll. That is no new release.
  const isAllHeld = named.rows + staying >= inserted + updated + gone;
  const moving = onlyStamps ? known : await withPulses(survey, stamps, options);
  const stalls = stallFindings(isAllHeld ? known : moving);

  return {
    findings: [...holding, ...gaps, ...stalls],
    moved: onlyStamps ? 'stamp' : 'data',
    remembered(approved) {
      const isApproved = ({ kind, column }: Finding): boolean =>
        approved.some((each) => each.kind === kind && each.column === column);
      const held = holding.filter((finding) => !isApproved(finding));
      // A column with held rows learns nothing, so that they are judged alike the next time.
      const waiting = new Set(held.flatMap(({ lessons = [] }) => lessons.map((l) => l.column)));
      const marked = (column: ColumnMemory): ColumnMemory => ({
        ...column,
        held: waiting.has(column.name) ? named.values.get(column.name) : undefined,
      });
      if (isAllHeld && held.length === holding.length) {
        return { ...known, columns: known.columns.map(marked) };
      }
      const dates = new Map(survey.dates.map((watch) => [watch.at, watch.remembered]));
      const hasVanished = vanished.some(isApproved);
      const left = { ...release, gone: gone - (hasVanished ? 0 : staying) };
      return {
        ...moving,
        ...rememberSize(known, left, held.length < holding.length),
        releases: known.releases + 1,
        columns: moving.columns
          .map(marked)
          .map((column, at) =>
            waiting.has(column.name)
              ? column
              : { ...learned(column, measured.get(at), release), dates: dates.get(at) },
          ),
        vanished:
          hasVanished || survey.goneValues.recurs
            ? occurred(known.vanished, known.releases)
            : known.vanished,
        series,
      };
    },
  };
}

/** It adds to what is known of a column's contents, if the release gives cause to look at them. */
async function measureColumns(
  release: ReleaseView,
  { tallies, known }: Survey,
): Promise<Map<number, Measured>> {
  const { size } = release;
  const isWanted = [...tallies].some(([at, tally]) => {
    const { contents, releases } = known.columns[at]!;
    return (
      !(contents && isRecent(contents, releases, size)) && needsContents(tally, contents, size)
    );
  });
  if (isWanted) {
    const contentsOf = await sampleContents(release);
    for (const at of tallies.keys()) {
      const column = known.columns[at]!;
      known.columns[at] = { ...column, contents: contentsOf(at, column) };
    }
  }
  const inSlidingRows = [...tallies.values()].some(
    ({ slid, changed }) => slid.areVaried && slid.count > 0.8 * changed,
  );
  return new Map(
    [...tallies].map(([at, tally]) => {
      const history = new ColumnHistory(known.columns[at]!);
      const { contents } = history.memory;
      const measures = measure(tally, { size, contents, inSlidingRows });
      return [at, { tally, measures, history, contents }];
    }),
  );
}

/** By the `timeColumn` of a mirror, or else by the first column of dates that shows it. */
async function rewindOf(release: ReleaseView, survey: Survey): Promise<Finding[]> {
  const { mode, newest, columns } = release;
  let found = mode === 'mirror' && newest ? rewound(release, newest) : [];
  for (const watch of survey.dates) {
    if (found.length > 0) break;
    const fall = await watch.fall(release);
    if (fall) found = rewound(release, { column: columns[watch.at]!.name, ...fall });
  }
  return found;
}

/** The columns in which all rows change to one date, or to one version or number. */
function stampsOf({ updated, offered, size }: ReleaseView, { tallies }: Survey): Set<number> {
  const isStamp = ({ changed, outcomes, oldValues }: ColumnTally): boolean => {
    const [value, other] = outcomes.values;
    if (changed < 0.8 * Math.max(Math.min(offered, size), updated)) return false;
    if (typeof value !== 'string' || other !== undefined) return false;
    const isVersion = changed >= ROWS_OF_A_STAMP && oldValues.values.length <= 1;
    return isDate(value) || (isVersion && /\d/.test(value));
  };
  return new Set([...tallies].flatMap(([at, tally]) => (isStamp(tally) ? at : [])));
}

/** The memory with the columns and groups that a release changes, beyond its stamps. */
async function withPulses(
  survey: Survey,
  stamps: ReadonlySet<number>,
  options: AuditOptions,
): Promise<AuditMemory> {
  const { known, tallies } = survey;
  const columns = known.columns.map((column, at) => {
    const tally = tallies.get(at);
    return { ...column, pulse: tally && pulseAfter(column.pulse, tally, survey) };
  });
  const groups: GroupMemory[] = [];
  for (const watch of survey.groups) {
    groups.push(...(await watch.after(known.groups ?? [], stamps, options)));
  }
  return { ...known, columns, groups: groups.length > 0 ? groups : undefined };
}

function pulseAfter(
  pulse: ColumnMemory['pulse'],
  { outcomes, later }: ColumnTally,
  survey: Survey,
): ColumnMemory['pulse'] {
  // Rows that only come or go show nothing of a column, unless they follow others in a series.
  if (survey.changed.size === 0 && !survey.series) return pulse;
  // Rain that has stopped everywhere has come to rest.
  const [value, other] = outcomes.values;
  const isAlike = other === undefined && later === 0 && !isDate(value ?? '');
  if (outcomes.count > 0 && isAlike && (outcomes.count > 1 || !Number(value))) return undefined;
  return beat(pulse, outcomes.count > 0);
}

function learned(
  column: ColumnMemory,
  measured: Measured | undefined,
  { size }: ReleaseView,
): ColumnMemory {
  if (!measured) return newColumn(column.name);
  const { tally, measures } = measured;
  const { contents } = column;
  const range = contents?.range && widened(contents.range, tally.numbers.after.both);
  return {
    ...new ColumnHistory(column).after(measures, size),
    numbers: tally.steps.learned(),
    contents: contents && { ...contents, range },
  };
}
