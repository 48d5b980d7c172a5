import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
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
  // The preview stays as it was shown. If the job has published since, the server refuses the undo,
  // and only then is there a new one.
  const [refusals, setRefusals] = useState(0);
  const answer = useQuery<{ undoPreview: UndoPreview }>(PREVIEW, { id: run.id }, `${refusals}`);
  const ready = answer.data?.undoPreview.possible && !answer.outdated;
  const expect = answer.data?.undoPreview.version;
  const submit = (form: FormData): Promise<void> =>
    act('undoRun', { id: run.id, note: noteIn(form), expect }).catch((error: unknown) => {
      setRefusals(refusals + 1);
      throw error;
    });
  return (
    <Dialog
      wide
      title={t.review.question.UNDO(run.id)}
      confirm={t.review.action.UNDO}
      submit={submit}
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
