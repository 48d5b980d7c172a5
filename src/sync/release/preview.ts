// Goes as far with a release as it can without writing, and says what the run would do.
import { findColumn } from '../../data/table/fixed-columns';
import type { JobTable } from '../../data/table/job-table';
import type { RunOutcome } from '../../protocol/outcome';
import type { Preview } from '../../protocol/preview';
import { settle, TooManyRejected, withCounts } from './counts';
import { decide } from './decide';
import { endUnplanned, endUnpublished, ending, withWaiting, type Releasing } from './ending';
import { columnsToAdd } from './fit';
import { IS_ASIDE } from './plan/plan';
import { PlanView } from './plan/view';
import { examine, prepare, type Prepared } from './prepare';
import { ORDER } from './publish-pass';
import { foreseeRefusals } from './publish/apply';
import { changesIn } from './publish/publish';
import { mapTables, type Tables } from './tables';
import type { Changes } from './waiting/changes';
import { gather, heldOutcome } from './waiting/hold';

export async function preview(releasing: Releasing): Promise<RunOutcome> {
  const offer = await examine(releasing);
  if (!offer.staged) return endUnplanned(releasing, offer);
  const prepared = await prepare(releasing, offer.staged, offer);
  const decision = decide(prepared);
  if (decision.type === 'refuse')
    return endUnpublished(releasing, withCounts(prepared.pass, prepared), decision);

  const waiting = await gather(releasing, prepared, decision);
  if (decision.type === 'hold') {
    await mapTables(prepared, ({ plan }) => plan.putBack(IS_ASIDE));
    const outcome = heldOutcome('Would be held', await retallied(prepared), decision, waiting!);
    return { ...outcome, preview: await previewOf(prepared) };
  }
  await foreseeRefusals(prepared, ORDER);
  try {
    const end = await settle(await retallied(prepared), releasing.ended.maxRejectedRatio);
    const { outcome } = ending(releasing, {
      ...end,
      verdicts: [...decision.verdicts, ...end.verdicts],
    });
    const held = waiting && (await previewOf(waiting.tables));
    return {
      ...withWaiting({ ...outcome, findings: decision.findings }, waiting),
      preview: { ...(await previewOf(prepared)), held },
      publication: undefined,
    };
  } catch (error) {
    if (!(error instanceof TooManyRejected)) throw error;
    return endUnpublished(releasing, error.pass, error);
  }
}

async function retallied(prepared: Prepared): Promise<Prepared> {
  const tables = await mapTables(prepared, async (one) => ({
    ...one,
    tally: await one.plan.tally(),
  }));
  return { ...prepared, ...tables };
}

const alteredIn = ({ fields }: JobTable): Preview['alteredColumns'] =>
  fields.flatMap(({ name, type, widens, unaltered }) => {
    if (!unaltered) return [];
    return {
      name,
      ...(!findColumn([unaltered], name) && { renamedFrom: unaltered.name }),
      ...(widens && unaltered.type === 'integer' && { widenedTo: type }),
    };
  });

async function previewOf(tables: Tables<Changes>): Promise<Preview> {
  const { parent, children } = await mapTables(tables, async ({ plan, table, isNew }) => {
    const { layout, shape } = table;
    const added = isNew ? shape.columns : columnsToAdd(layout, shape);
    const rows = await new PlanView(plan, table).preview();
    const newColumns = added.map(({ name }) => name);
    const own = { ...rows, newColumns, createsTable: isNew, alteredColumns: alteredIn(table) };
    return { own, named: { ...own, table: layout.table, counts: changesIn(await plan.tally()) } };
  });
  return {
    ...parent.own,
    ...(children.length > 0 && { children: children.map(({ named }) => named) }),
  };
}
