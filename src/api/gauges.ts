// These are read from the store at each scrape, so every instance gives the same.
import type { ChannelStatus } from '../alerts/delivery/status';
import { dataAsOf, dateOf } from '../freshness/datasets';
import { expectationOf } from '../freshness/learning';
import { learnedDeadline } from '../freshness/limits';
import type { Freshness } from '../freshness/rule';

/** A null reading leaves that job or channel out. */
export type GaugeOf<Subject> = [
  name: string,
  help: string,
  read: (subject: Subject, now: number) => number | boolean | null,
];

const seconds = (time: number | null): number | null => (time === null ? null : time / 1000);

export const JOB_GAUGES: GaugeOf<Freshness>[] = [
  ['freshet_stale', 'Whether the job is stale.', ({ stale }) => stale],
  [
    'freshet_stale_upstream',
    'Whether the job is stale only because of a job upstream.',
    ({ causedBy }) => causedBy !== null,
  ],
  [
    'freshet_late',
    'Whether the job has missed a slot but is not stale yet.',
    ({ state }) => state === 'LATE',
  ],
  ['freshet_paused', 'Whether the job is paused.', ({ job }) => job.pausedAt !== null],
  ['freshet_silenced', 'Whether the job is silenced.', ({ job }, now) => job.isSilenced(now)],
  ['freshet_invalid', "Whether the job's file is broken.", ({ job }) => job.problem !== null],
  [
    'freshet_held',
    'Whether a release of the job, or some of its rows, waits for a decision.',
    ({ job }) => job.heldRunId !== null,
  ],
  ['freshet_held_rows', "The job's rows that wait for a decision.", ({ job }) => job.heldRows],
  [
    'freshet_parked',
    'Whether a pass of the job waits for a quota.',
    ({ job }) => job.parked !== null,
  ],
  ['freshet_age_seconds', 'Time since the last good run ended.', ({ ageSeconds }) => ageSeconds],
  [
    'freshet_last_success_timestamp_seconds',
    'When the last good run ended.',
    ({ job }) => seconds(job.lastSuccessAt),
  ],
  [
    'freshet_last_changed_timestamp_seconds',
    'When a run last changed the data.',
    ({ job }) => seconds(job.lastChangedAt),
  ],
  [
    'freshet_source_timestamp_seconds',
    'The newest time in the data.',
    ({ job }) => seconds(job.sourceTime),
  ],
  [
    'freshet_data_as_of_timestamp_seconds',
    "The data's own date.",
    (freshness) => seconds(dateOf(freshness, dataAsOf)),
  ],
  [
    'freshet_usual_gap_seconds',
    'The usual time between two changes of the source, once it has been learned.',
    ({ job }) => seconds(expectationOf(job)?.usualGapMs ?? null),
  ],
  [
    'freshet_overdue_at_timestamp_seconds',
    'When the source is overdue by its rhythm, unless it changes.',
    ({ job }) => seconds(learnedDeadline(job)),
  ],
  [
    'freshet_stale_at_timestamp_seconds',
    'When the job went stale, or will.',
    ({ staleAt }) => seconds(staleAt),
  ],
];

export const TABLE_GAUGES: GaugeOf<[table: string, rows: number]>[] = [
  ['freshet_table_rows', "The rows that a table's jobs have in it.", ([, rows]) => rows],
];

export const CHANNEL_GAUGES: GaugeOf<ChannelStatus>[] = [
  [
    'freshet_channel_up',
    "Whether the channel's last attempt reached all its recipients.",
    ({ state }) => state === 'OK',
  ],
  [
    'freshet_channel_pending_alerts',
    'Alerts that the channel has yet to get.',
    ({ pending }) => pending,
  ],
  [
    'freshet_channel_last_delivery_timestamp_seconds',
    'When the channel last accepted a message.',
    ({ lastDeliveredAt }) => seconds(lastDeliveredAt),
  ],
];
