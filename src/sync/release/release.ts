// What happens once a pass has been staged:
//
//   examine ──→ prepare ──→ decide ──→ publish, with the journal; a few rows may wait
//                                ├──→ hold: all of it waits
//                                └──→ refuse: nothing is kept
//
// A release is over the job's own table and its child tables, and each step is taken for all of them.
// preview.ts takes the same steps and saves nothing. waiting/decisions.ts has approving and discarding.
import type { RunOutcome } from '../../protocol/outcome';
import { TooManyRejected, withCounts } from './counts';
import { decide } from './decide';
import { endUnplanned, endUnpublished, type Releasing } from './ending';
import { loadFirst } from './first-load';
import { examine, prepare, report } from './prepare';
import { publishPass } from './publish-pass';
import { hold } from './waiting/hold';

export async function release(releasing: Releasing): Promise<RunOutcome> {
  const offer = await examine(releasing);
  const { staged } = offer;
  if (!staged) return endUnplanned(releasing, offer);
  const loaded = await loadFirst(releasing, staged, offer);
  if (loaded) return loaded;

  const prepared = await prepare(releasing, staged, offer);
  const decision = decide(prepared);
  switch (decision.type) {
    case 'refuse':
      return endUnpublished(releasing, withCounts(prepared.pass, prepared), decision);
    case 'hold':
      return hold(releasing, prepared, decision);
    case 'publish':
      report(releasing, 'PUBLISHING');
      return publishPass(releasing, prepared, decision).catch((error: unknown) => {
        if (!(error instanceof TooManyRejected)) throw error;
        return endUnpublished(releasing, error.pass, error);
      });
  }
}
