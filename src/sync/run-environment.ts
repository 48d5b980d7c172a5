import type { RunContext } from '../job/context';
import type { RunProgress, RunTask } from '../protocol/messages';
import type { NativeGate } from '../protocol/native-gate';
import type { RunOutcome } from '../protocol/outcome';
import type { KeptTokens } from '../requests/oauth2';
import type { Redactor } from '../support/secrets';
import type { SharedAccess } from './sources/source';

/** What the worker gives to the code that carries out a run. */
export interface RunEnvironment {
  task: RunTask;
  /** The part that the job's own code sees. */
  context: RunContext;
  /** Changes with the code of the job's file, and of the helpers that it imports. */
  fileHash: string;
  /** The same with comments and layout: see `formerIdentityOf`. */
  textHash?: string;
  gate: NativeGate;
  /** Applied to all that leaves the worker. Tell it each secret before using one. */
  redactor: Redactor;
  /** For the source, to lend its rate and credentials to `context.fetch`. */
  share: (access: SharedAccess) => void;
  tokens?: KeptTokens;
  /** For a target with a `decimal` column: `context.fetch` then reads JSON as the source does. */
  keepEveryDigit: () => void;
  /** The time by the history store's clock. */
  now: () => number;
  /** Aborts with `context.signal`. Freshet's own listeners go here. */
  stop: AbortSignal;
  /** Cheap to call often: the worker passes on only a few a second. */
  reportProgress: (progress: RunProgress) => void;
  /** For a sync, so that one which is stopped late is recorded as it did its work: see `FromRunWorker`. */
  reportCommitting?: () => void;
  reportDone?: (outcome: RunOutcome) => void;
}
