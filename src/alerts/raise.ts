import { nextPosition } from '../history/counters';
import { Alert } from '../history/entities/alert';
import type { Transaction } from '../history/transaction';

export type NewAlert = Pick<Alert, 'kind' | 'jobNames' | 'message'> &
  Partial<Pick<Alert, 'runId' | 'causedBy' | 'downstream' | 'silenced' | 'hold'>>;

/** Writes an alert with the change that caused it. The counter is everyone's, so it is locked last. */
export function raiseAlert(tx: Transaction, fields: NewAlert, onId?: (id: number) => void): void {
  tx.beforeCommit(async () => {
    const alert = Object.assign(new Alert(), fields, {
      id: await nextPosition(tx, 'alert'),
      at: tx.now,
    });
    tx.em.persist(alert);
    onId?.(alert.id);
    tx.announce('alert', alert);
  });
}
