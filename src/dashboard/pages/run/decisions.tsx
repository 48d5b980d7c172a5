import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { act } from '../../data/act';
import { isAdmin } from '../../data/session';
import type { RunAction } from '../../data/types';
import { Dialog, NoteField, noteIn } from '../../parts/dialog';
import { t } from '../../words';
import { findingSentence } from '../../words/sentence';
import { isUnderWay, openDecisionOn, type WholeRun } from './query';
import { Tally } from './tally';
import { UndoDialog } from './undo-dialog';

function actionsOn(run: WholeRun): RunAction[] {
  if (isUnderWay(openDecisionOn(run))) return [];
  const undo: RunAction[] = run.publication === 'PUBLISHED' ? ['UNDO'] : [];
  return run.waiting ? [...undo, 'DISCARD', 'APPROVE'] : undo;
}

/** What someone else, or a later release, has done while a dialog was open. */
function whatOvertook(run: WholeRun): string {
  const attempt = openDecisionOn(run);
  const by = attempt ?? run.decidedBy;
  const words = attempt ? t.review.asked : t.review.decided;
  return t.review.tooLate(by?.action ? words[by.action](by.requestedBy ?? '') : t.review.overtaken);
}

/** The buttons that act on a run's release, for an admin. */
export function Decisions({ run }: { run: WholeRun }): VNode | null {
  const [open, setOpen] = useState<RunAction>();
  if (!isAdmin()) return null;
  const offered = actionsOn(run);
  const dialog = {
    run,
    obstacle: open && !offered.includes(open) ? whatOvertook(run) : undefined,
    onClose: () => setOpen(undefined),
  };
  return (
    <div class="buttons">
      {offered.map((action) => (
        <button
          key={action}
          class={action === 'APPROVE' ? 'primary' : ''}
          aria-haspopup="dialog"
          onClick={() => setOpen(action)}
        >
          {t.review.action[action]}…
        </button>
      ))}
      {open === 'UNDO' ? (
        <UndoDialog {...dialog} />
      ) : (
        open && <HoldDialog action={open} {...dialog} />
      )}
    </div>
  );
}

interface Props {
  action: 'APPROVE' | 'DISCARD';
  run: WholeRun;
  obstacle: string | undefined;
  onClose: () => void;
}

function HoldDialog({ action, run, ...dialog }: Props): VNode {
  const approving = action === 'APPROVE';
  const [expect] = useState(run.waiting?.version);
  const submit = (form: FormData): Promise<void> =>
    act(approving ? 'approveRun' : 'discardRun', { id: run.id, note: noteIn(form), expect });
  return (
    <Dialog
      title={t.review.question[action](run.id)}
      confirm={t.review.action[action]}
      submit={submit}
      {...dialog}
    >
      <p>{t.review.effect[action]}</p>
      {run.waiting && <Tally counts={run.waiting} />}
      {approving && (
        <ul class="notice held">
          {run.findings.map((finding) => (
            <li>{findingSentence(finding)}</li>
          ))}
        </ul>
      )}
      {!approving && run.release?.discardMovesCursor && (
        <p class="notice warn">{t.review.movesCursor}</p>
      )}
      <NoteField />
    </Dialog>
  );
}
