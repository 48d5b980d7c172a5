import { MINUTE } from '../../job/duration';
import type { RemoteServer } from '../remote';
import { RUN_FIELDS, type RunRecord } from '../run-record';
import { decideRemotely } from '../run-remotely';
import { unknownRun, type ChangePage, type Release, type UndoRecord } from './release';

// It plans the whole undo before it answers.
const DRY_RUN_PATIENCE_MS = 5 * MINUTE;

const RUN = `query ($id: ID!) { syncRun(id: $id) { ${RUN_FIELDS} job { dataset heldRun { ${RUN_FIELDS} } table { name children { name } } } } }`;
const CHANGES = `query ($dataset: String!, $table: String, $id: ID, $op: ChangeOp, $column: String, $held: Boolean, $finding: String, $first: Int, $after: String) {
  changes(dataset: $dataset, table: $table, run: $id, op: $op, column: $column, held: $held, finding: $finding, first: $first, after: $after) {
    nodes { op key before after } pageInfo { hasNextPage endCursor } } }`;
const UNDO_PREVIEW = `query ($id: ID!) { undoPreview(id: $id) {
  possible reason version inserted updated deleted examples { op table key before after } laterRuns { id } } }`;

export async function remoteRelease(server: RemoteServer, id: number): Promise<Release> {
  type Table = { name: string; children: { name: string }[] };
  type Found = RunRecord & {
    job: { dataset: string; heldRun: RunRecord | null; table: Table | null };
  };
  const { syncRun: run } = await server.query<{ syncRun: Found | null }>(RUN, { id });
  if (!run) throw unknownRun(id);
  const { dataset, table, heldRun } = run.job;
  const isLater = id > Number(heldRun?.id) && run.counts.held > 0;
  return {
    run,
    heldRun: run.waiting || isLater ? heldRun : null,
    tables: table ? [table, ...table.children].map(({ name }) => name) : [],
    changes: async (filter) =>
      (await server.query<{ changes: ChangePage }>(CHANGES, { dataset, id, ...filter })).changes,
    previewUndo: async () =>
      (await server.query<{ undoPreview: UndoRecord }>(UNDO_PREVIEW, { id }, DRY_RUN_PATIENCE_MS))
        .undoPreview,
    decide: (decision, line) => decideRemotely(server, { ...decision, runId: id }, line),
  };
}
