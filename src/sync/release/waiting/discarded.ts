// A value that was discarded stays out for as long as the source repeats it. What counts is the value
// that a finding named: once that is corrected, the rest of its row and of its family comes in too.
import { Alias, anyHolds, not, NULL, or, PLANNED, raw, sql, TRUE } from '../../../data/sql';
import type { Sql } from '../../../data/sql';
import { findColumn } from '../../../data/table/fixed-columns';
import { valueIn, type Field } from '../../../data/table/job-table';
import type { Shelf } from '../../../data/table/waiting';
import { findingId, type Finding } from '../../../protocol/release';
import { counted } from '../../../support/words';
import type { Verdict } from '../../pass/verdict';
import type { StagedPass } from '../../targets/target';
import { IS_CHANGE, OP, OPERATION, opIs, ROUND } from '../plan/plan';
import type { Planned } from '../plan/planned';
import type { TableRequest } from '../state';
import { allTables, mapTables, paired, type Tables } from '../tables';
import {
  byId,
  copyChanges,
  Families,
  findingsOn,
  forgetGiven,
  hasKeyAmong,
  hasSameKey,
  noChangesTo,
  type Changes,
} from './changes';
import { openShelf, recall, whyUnfit } from './shelf';

const OTHER = new Alias('q');
/** Blames the rows of a family that no finding names. They were discarded for all that they are. */
const WHOLE_ROW = '';

export interface KeptOut {
  /** How many of the pass's changes repeat a discarded value. */
  rows: number;
  verdicts: Verdict[];
  /** What is still to be remembered, if the pass has made that less. */
  left?: Tables<Changes>;
}

const recallDiscarded = (
  request: TableRequest,
  tables: Parameters<typeof recall>[1],
  shelf: Shelf,
): Promise<Tables<Changes>> => recall(request, tables, shelf, { onlyWhatChanged: true });

/** Takes the discarded values out of a pass's plans. With `force`, they are only forgotten. */
export async function keepOut(
  request: TableRequest,
  planned: Tables<Planned>,
  shelf: Shelf,
  ended: StagedPass,
): Promise<KeptOut> {
  if (whyUnfit(shelf, planned.parent.table.layout))
    return { rows: 0, verdicts: [], left: await noChangesTo(request, planned) };
  const discarded = await recallDiscarded(request, planned, shelf);
  const repeated = await noChangesTo(request, planned);
  if (!request.task.force) {
    const givenBy = new Map(paired(discarded, planned));
    const repeats = (changes: Changes): Sql => isRepeated(changes, givenBy.get(changes)!, shelf);
    const families = await Families.of(
      request,
      discarded,
      (changes) => sql`${changes.blame.names()} AND ${repeats(changes)}`,
    );
    for (const [to, from] of paired(repeated, discarded)) {
      await copyChanges(to, from, sql`${families.include(from.table)} AND ${repeats(from)}`);
      await to.plan.filled();
    }
    await leaveOut(planned, repeated);
  }
  const rows = await sizeOf(repeated);
  const reason = `The source still gives what was discarded, in ${counted(rows, 'row')}. That stays out.`;
  const verdicts: Verdict[] = rows > 0 ? [{ status: 'SUCCESS', reason }] : [];
  if (ended.pass.hasParams) return { rows, verdicts };

  const before = await sizeOf(discarded);
  await forgetGiven(discarded, planned, ended);
  for (const [{ plan }, rest] of paired(repeated, discarded))
    await rest.plan.drop(hasKeyAmong(rest.table, sql`FROM ${plan.from}`));
  if (before > 0 && rows + (await sizeOf(discarded)) === before) return { rows, verdicts };
  for (const [to, from] of paired(repeated, discarded)) await copyChanges(to, from, TRUE);
  return { rows, verdicts, left: repeated };
}

async function sizeOf(tables: Tables<Changes>): Promise<number> {
  const sizes = await mapTables(tables, ({ plan }) => plan.count(TRUE));
  return allTables(sizes).reduce((sum, size) => sum + size);
}

/** The pass would make the discarded `PLANNED` change, or bring the value that a finding named in it. */
function isRepeated({ table, blame }: Changes, { plan }: Planned, { findings }: Shelf): Sql {
  const compared = table.fields.filter((field) => field.compared);
  const differs = (field: Field): Sql =>
    table.differ(field, valueIn(OTHER, field), valueIn(PLANNED, field));
  const named = findings.flatMap((finding) => {
    const field = finding.column === undefined ? undefined : findColumn(compared, finding.column);
    return field ? sql`(${not(differs(field))} AND ${blame.names([findingId(finding)])})` : [];
  });
  const operation = OTHER.dot(OPERATION);
  return sql`EXISTS (SELECT 1 FROM ${raw(plan.name)} ${OTHER} WHERE ${hasSameKey(table, OTHER)} AND (
    ${opIs('delete')} AND ${operation} IN (${OP.delete}, ${OP.missed})
    OR ${opIs('insert', 'update')} AND ${operation} IN (${OP.insert}, ${OP.update})
      AND ${or([not(anyHolds(compared.map(differs))), ...named])}))`;
}

/** A row that would come or go stays as it is, with its children. Any other keeps its old values. */
async function leaveOut(planned: Tables<Planned>, repeated: Tables<Changes>): Promise<void> {
  const leftOut = sql`${OPERATION} = CASE WHEN ${opIs('delete')} THEN ${OP.missed} ELSE ${OP.filtered} END`;
  const comeOrGo = ({ plan, table }: Changes): Sql =>
    sql`FROM ${plan.from} WHERE ${opIs('insert', 'delete')}
      OR ${table.has(sql`${table.hasKeyOf(PLANNED)} AND ${table.isMarked()}`)}`;
  const families = new Families(planned.parent.table, comeOrGo(repeated.parent));

  for (const [{ plan, table }, known] of paired(planned, repeated)) {
    await plan.set(leftOut, sql`${IS_CHANGE} AND ${families.include(table)}`);
    await plan.set(leftOut, sql`${IS_CHANGE} AND ${hasKeyAmong(table, comeOrGo(known))}`);
    const inTable = table.hasKeyOf(PLANNED);
    for (const field of table.fields.filter(({ compared }) => compared)) {
      const changes = table.differ(field, table.old(field), valueIn(PLANNED, field));
      if ((await known.plan.count(table.has(sql`${inTable} AND ${changes}`))) === 0) continue;
      const old = field.inTable
        ? sql`(SELECT ${table.old(field)} FROM ${table.from} WHERE ${inTable})`
        : NULL;
      await plan.set(
        sql`${field.sql} = ${old}`,
        sql`${opIs('update')} AND EXISTS (SELECT 1 FROM ${raw(known.plan.name)} ${OTHER}
          WHERE ${hasSameKey(table, OTHER)}
          AND ${not(table.differ(field, valueIn(OTHER, field), valueIn(PLANNED, field)))})`,
      );
    }
    await plan.set(
      leftOut,
      sql`${opIs('update')} AND ${hasKeyAmong(table, sql`FROM ${known.plan.from}`)}
        AND ${table.has(sql`${inTable} AND ${not(table.differsFrom(PLANNED))}`)}`,
    );
  }
}

/** Adds changes that are being discarded to those that were before. */
export async function remember(
  request: TableRequest,
  changes: Tables<Changes>,
  findings: readonly Finding[],
  shelf: Shelf | undefined,
): Promise<Shelf | undefined> {
  const named = await Families.of(request, changes, ({ blame }) => blame.names());
  await mapTables(changes, async ({ plan, table, blame }) => {
    await plan.set(sql`${ROUND} = 1`, named.include(table));
    await blame.addRows(WHOLE_ROW, plan, sql`${PLANNED.dot(ROUND)} = 0`);
  });
  if (!shelf || whyUnfit(shelf, changes.parent.table.layout))
    return shelveDiscarded(request, changes, findings);

  for (const [to, from] of paired(changes, await recallDiscarded(request, changes, shelf))) {
    await from.plan.drop(hasKeyAmong(from.table, sql`FROM ${to.plan.from}`));
    await copyChanges(to, from, TRUE, { offset: await to.plan.lastNumber() });
  }
  return shelveDiscarded(request, changes, byId([...findings, ...shelf.findings]));
}

/** Undefined if there are none. */
export async function shelveDiscarded(
  request: TableRequest,
  changes: Tables<Changes>,
  findings: readonly Finding[],
): Promise<Shelf | undefined> {
  if ((await sizeOf(changes)) === 0) return undefined;
  const shelved = await request.job.transaction(await openShelf(request, changes));
  return { ...shelved, findings: await findingsOn(changes, findings) };
}
