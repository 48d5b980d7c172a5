import type { GroupClock, ReleaseRecord } from '../../protocol/release';
import type { JobState } from '../job-state';
import type { Waiting } from './waiting';

/** What readers need of the state of a job with a table. sync/release/state.ts has the rest. */
export interface TableStateForReaders extends JobState {
  held?: Waiting;
  releases?: ReleaseRecord[];
  notes?: { expectsRows?: boolean; undeletedSince?: number; audit?: { groups?: GroupClock[] } };
}
