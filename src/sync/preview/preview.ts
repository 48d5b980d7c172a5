import type { SyncJob } from '../../job/define';
import type { RunOutcome } from '../../protocol/outcome';
import type { RunEnvironment } from '../run-environment';
import { syncInto } from '../pass/run-sync';
import { Recorder } from './recorder';
import { openScratchCopy } from './scratch-copy';

/** A real run, guards and all, against a copy of the target that is thrown away. */
export async function previewSync(
  job: SyncJob,
  run: RunEnvironment,
  scratchFile: string,
): Promise<RunOutcome> {
  const recorder = new Recorder();
  const target = 'kind' in job.target ? job.target : recorder.inPlaceOfCustomTarget();
  const scratch = await openScratchCopy(target, run, scratchFile);
  try {
    // A `sessions` target counts events, of which its tables' rows would be no sample.
    const store =
      'kind' in target && target.kind === 'table' ? recorder.watching(scratch) : scratch;
    const outcome = await syncInto(store, { ...job, target }, run);
    return { ...outcome, statistics: undefined, preview: recorder.preview };
  } finally {
    await scratch.close();
  }
}
