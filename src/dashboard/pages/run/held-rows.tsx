import type { VNode } from 'preact';
import { act } from '../../data/act';
import { isAdmin } from '../../data/session';
import type { Change } from '../../data/types';
import { cellOf, cellText, keyText } from '../../lib/cells';
import { Problem } from '../../parts/loaded';
import { useAttempt } from '../../parts/use-attempt';
import { Diff } from '../../rows/diff';
import { Trend } from '../../rows/trend';
import { t } from '../../words';
import { isUnderWay, openDecisionOn, type WholeRun } from './query';

export interface HeldChange extends Change {
  earlierValues?: unknown[] | null;
}

interface Props {
  run: WholeRun;
  changes: HeldChange[];
  /** Of what waited when these were read. */
  version: string | null;
  /** The first is the one whose earlier values each change has. */
  suspect: string[];
  openRow?: (change: Change) => void;
}

const MUTATIONS = { APPROVE: 'approveRun', DISCARD: 'discardRun' } as const;
type Action = keyof typeof MUTATIONS;

/** By their place on the keyboard, so that they work in any script. */
const SHORTCUTS: Record<string, Action> = { KeyA: 'APPROVE', KeyD: 'DISCARD' };
const STEPS: Record<string, 'nextElementSibling' | 'previousElementSibling'> = {
  ArrowDown: 'nextElementSibling',
  ArrowUp: 'previousElementSibling',
};

/** Rows that wait, each with its odd value after its last ones, and an admin's buttons. */
export function HeldRows({ run, changes, version, suspect, openRow }: Props): VNode {
  const { attempt, busy, problem } = useAttempt();
  const isBlocked = busy || isUnderWay(openDecisionOn(run)) || version !== run.waiting?.version;
  function decide(action: Action, { key }: Change): void {
    if (!isBlocked)
      attempt(() => act(MUTATIONS[action], { id: run.id, keys: [key], expect: version }));
  }

  function onKey(event: KeyboardEvent, change: Change): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [action, step] = [SHORTCUTS[event.code], STEPS[event.code]];
    if (action && !event.repeat) decide(action, change);
    if (!step) return;
    event.preventDefault();
    ((event.currentTarget as Element)[step] as HTMLElement | null)?.focus();
  }

  const buttons = (change: Change): VNode => (
    <span class="buttons">
      {(['DISCARD', 'APPROVE'] as const).map((action) => (
        <button
          key={action}
          class="slim"
          aria-disabled={isBlocked}
          aria-label={t.review.forRow[action](keyText(change.key ?? {}))}
          onClick={() => decide(action, change)}
        >
          {t.review.action[action]}
        </button>
      ))}
    </span>
  );
  function trend({ earlierValues, before, after }: HeldChange, column: string): VNode | null {
    if (column !== suspect[0] || !earlierValues?.length || !after) return null;
    // A new row has no old value beside its own, so it gets that of the row before it.
    const last = !before && t.review.after(cellText(earlierValues.at(-1)));
    return (
      <>
        <Trend earlier={earlierValues} value={cellOf(after, column)} />
        {last && <span class="value faint small">{last}</span>}
      </>
    );
  }
  return (
    <>
      {problem && <Problem>{problem}</Problem>}
      <Diff
        {...{ changes, suspect, openRow }}
        beside={trend}
        controls={isAdmin() ? { label: t.review.decision, of: buttons, onKey } : undefined}
      />
      {isAdmin() && (
        <p class="keys faint small">
          <kbd>↑</kbd> <kbd>↓</kbd> {t.review.moveKeys} <kbd>A</kbd> {t.review.action.APPROVE}{' '}
          <kbd>D</kbd> {t.review.action.DISCARD}
        </p>
      )}
    </>
  );
}
