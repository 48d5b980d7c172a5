import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { act } from '../../data/act';
import { isAdmin } from '../../data/session';
import { holdsRelease } from '../../data/standing';
import type { RunAction } from '../../data/types';
import { Dialog, NoteField, noteIn } from '../../parts/dialog';
import { t } from '../../words';
import { findingSentence } from '../../words/sentence';
import { isUnderWay, openDecisionOn, settledBy, type WholeFinding, type WholeRun } from './query';
import { Tally } from './tally';
import { UndoDialog } from './undo-dialog';

function actionsOn(run: WholeRun, finding?: WholeFinding): RunAction[] {
  if (isUnderWay(openDecisionOn(run))) return [];
  const undo: RunAction[] = run.publication === 'PUBLISHED' && !finding ? ['UNDO'] : [];
  return run.waiting ? [...undo, 'DISCARD', 'APPROVE'] : undo;
}

/** What someone else, or a later release, has done while a dialog was open. */
function whatOvertook(run: WholeRun): string {
  const attempt = openDecisionOn(run);
  const by = attempt ?? settledBy(run).at(-1);
  const words = attempt ? t.review.asked : t.review.decided;
  return t.review.tooLate(by?.action ? words[by.action](by.requestedBy ?? '') : t.review.overtaken);
}

/** An admin's buttons that act on a run's release, or on the rows of one of its findings. */
export function Decisions({
  run,
  finding,
}: {
  run: WholeRun;
  finding?: WholeFinding;
}): VNode | null {
  const [open, setOpen] = useState<RunAction>();
  if (!isAdmin()) return null;
  const offered = actionsOn(run, finding);
  const dialog = {
    run,
    obstacle: open && !offered.includes(open) ? whatOvertook(run) : undefined,
    onClose: () => setOpen(undefined),
  };
  const undo = run.waiting ? t.review.undoPublished : t.review.action.UNDO;
  const labels = finding
    ? t.review.forFinding
    : run.waiting && !holdsRelease(run)
      ? t.review.forAll
      : t.review.action;
  return (
    <div class="buttons">
      {offered.map((action) => (
        <button
          key={action}
          class={finding ? 'slim' : action === 'APPROVE' ? 'primary' : ''}
          aria-haspopup="dialog"
          onClick={() => setOpen(action)}
        >
          {action === 'UNDO' ? undo : labels[action]}…
        </button>
      ))}
      {open === 'UNDO' ? (
        <UndoDialog {...dialog} />
      ) : (
        open && <HoldDialog action={open} finding={finding} {...dialog} />
      )}
    </div>
  );
}

interface Props {
  action: 'APPROVE' | 'DISCARD';
  run: WholeRun;
  finding: WholeFinding | undefined;
  obstacle: string | undefined;
  onClose: () => void;
}

function HoldDialog({ action, run, finding, obstacle, onClose }: Props): VNode {
  const approving = action === 'APPROVE';
  // It decides on what was on show when it opened, so it can't go on once that has changed.
  const [expect] = useState(run.waiting?.version);
  const hasChanged = expect !== run.waiting?.version;
  const submit = (form: FormData): Promise<void> =>
    act(approving ? 'approveRun' : 'discardRun', {
      id: run.id,
      note: noteIn(form),
      expect,
      finding: finding?.id,
    });
  const isWhole = !finding && holdsRelease(run);
  const about = finding ? [finding] : run.findings.filter(({ holds }) => holds !== 'NOTHING');
  return (
    <Dialog
      title={isWhole ? t.review.question[action](run.id) : t.review.rowsQuestion[action]}
      confirm={t.review.action[action]}
      submit={submit}
      obstacle={obstacle ?? (hasChanged && t.review.changedMeanwhile)}
      onClose={onClose}
    >
      <p>{(isWhole ? t.review.effect : t.review.rowsEffect)[action]}</p>
      {!finding && run.waiting && <Tally counts={run.waiting} />}
      <ul class="notice held">
        {about.map((one) => (
          <li key={one.id}>{findingSentence(one)}</li>
        ))}
      </ul>
      {!approving && isWhole && run.release?.discardMovesCursor && (
        <p class="notice warn">{t.review.movesCursor}</p>
      )}
      <NoteField />
    </Dialog>
  );
}
