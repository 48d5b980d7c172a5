import { confirm } from '../confirm';
import { remark } from '../output';
import { carryOut, withRelease, type DecisionFlags } from '../releases/open';

export interface DiscardFlags extends DecisionFlags {
  yes?: boolean;
}

export function discard(id: number, flags: DiscardFlags): Promise<number> {
  return withRelease(id, flags, async (release) => {
    const { job, release: facts } = release.heldRun ?? release.run;
    if (facts?.discardMovesCursor && !flags.key) {
      remark(
        `Run ${id} read only what had changed. Discarding it moves the cursor of ${job.name} past those rows: they come again only when they next change, or with \`freshet run --full\`.`,
      );
      await confirm('Discard it?', flags);
    }
    return carryOut(release, 'discard', flags);
  });
}
