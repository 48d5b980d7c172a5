import type { VNode } from 'preact';
import { act } from '../data/act';
import { isAdmin } from '../data/session';
import type { ActiveRun } from '../data/types';
import { t } from '../words';
import { Problem } from './loaded';
import { useAttempt } from './use-attempt';

export function CancelButton({ run: { id, cancelledBy } }: { run: ActiveRun }): VNode | null {
  const { attempt, busy, problem } = useAttempt();
  if (cancelledBy !== null) return <span role="status">{t.controls.cancelling(cancelledBy)}</span>;
  if (!isAdmin()) return null;
  return (
    <>
      <button aria-disabled={busy} onClick={() => attempt(() => act('cancelRun', { id }))}>
        {t.controls.cancel}
      </button>
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}
