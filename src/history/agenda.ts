import type { EntityManager } from './dialects/dialect';
import type { Job } from './entities/job';

export type AgendaItem = Pick<
  Job,
  'name' | 'definitionHash' | 'nextSlotAt' | 'queuedUntil' | 'leaseRunId' | 'leaseUntil'
>;

type Stored = string | number | null;

const whole = (value: Stored | undefined): number | null => (value == null ? null : Number(value));

/** The jobs that have a slot, a waiting run or the end of a lease by then. Asked often, so plain SQL. */
export async function agenda(em: EntityManager, until: number): Promise<AgendaItem[]> {
  const rows = await em.execute<Record<string, Stored>[]>(
    `select name, definition_hash, next_slot_at, queued_until, decision_run_id, lease_run_id, lease_until
      from freshet_jobs
      where next_slot_at <= ? or queued_until <= ? or lease_until <= ? or decision_run_id > 0`,
    [until, until, until],
  );
  return rows.map((row) => ({
    name: String(row.name),
    definitionHash: String(row.definition_hash),
    nextSlotAt: whole(row.next_slot_at),
    // A decision is due at once.
    queuedUntil: row.decision_run_id === null ? whole(row.queued_until) : 0,
    leaseRunId: whole(row.lease_run_id),
    leaseUntil: whole(row.lease_until),
  }));
}
