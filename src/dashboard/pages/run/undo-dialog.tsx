import type { VNode } from 'preact';
import { act } from '../../data/act';
import { CHANGE, CHANGE_COUNTS, type Change, type ChangeCounts } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { Dialog, NoteField, noteIn } from '../../parts/dialog';
import { Loaded } from '../../parts/loaded';
import { Diff } from '../../rows/diff';
import { t } from '../../words';
import type { WholeRun } from './query';
import { Tally } from './tally';

const PREVIEW = `query ($id: ID!) { undoPreview(id: $id) {
  possible reason version ${CHANGE_COUNTS} examples { table ${CHANGE} } laterRuns { id } } }`;

interface UndoPreview extends ChangeCounts {
  possible: boolean;
  reason: string | null;
  version: string | null;
  examples: (Change & { table: string | null })[];
  laterRuns: { id: string }[];
}

interface Props {
  run: WholeRun;
  obstacle: string | undefined;
  onClose: () => void;
}

/** Undo can't be confirmed before the server has said what it would put back. */
export function UndoDialog({ run, obstacle, onClose }: Props): VNode {
  // A preview is a whole dry run, so it is asked for again only when the job has run.
  const version = JSON.stringify(run.job.recentRuns.map(({ id, status }) => [id, status]));
  const answer = useQuery<{ undoPreview: UndoPreview }>(PREVIEW, { id: run.id }, version);
  const ready = answer.data?.undoPreview.possible && !answer.outdated;
  const expect = answer.data?.undoPreview.version;
  return (
    <Dialog
      wide
      title={t.review.question.UNDO(run.id)}
      confirm={t.review.action.UNDO}
      submit={(form) => act('undoRun', { id: run.id, note: noteIn(form), expect })}
      obstacle={obstacle ?? !ready}
      onClose={onClose}
    >
      {!obstacle && (
        <Loaded answer={answer}>{({ undoPreview }) => <Preview of={undoPreview} />}</Loaded>
      )}
      <NoteField />
    </Dialog>
  );
}

function Preview({ of: preview }: { of: UndoPreview }): VNode {
  const { possible, reason, examples, laterRuns } = preview;
  if (!possible) return <p class="notice bad message">{reason}</p>;
  return (
    <>
      <p>{t.review.effect.UNDO}</p>
      <Tally counts={preview} />
      {laterRuns.length > 0 && (
        <p class="notice warn">
          {t.review.laterRuns(laterRuns.map(({ id }) => `#${id}`).join(', '))}
        </p>
      )}
      {reason && <p class="notice message">{reason}</p>}
      {[...new Set(examples.map(({ table }) => table))].map((table) => (
        <>
          <h3>{table ? `${t.review.examples} · ${table}` : t.review.examples}</h3>
          <div class="card">
            <Diff changes={examples.filter((example) => example.table === table)} />
          </div>
        </>
      ))}
    </>
  );
}
