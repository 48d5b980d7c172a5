import { listed } from '../../support/words';
import { confirm } from '../confirm';
import { EXIT } from '../exit';
import { oneLine, print, printJson, remark } from '../output';
import { changesAsTable, changesInWords } from '../releases/change-text';
import { carryOut, withRelease, type DecisionFlags } from '../releases/open';
import type { UndoRecord } from '../releases/release';
import type { RunRecord } from '../run-record';

export interface UndoFlags extends DecisionFlags {
  dryRun?: boolean;
  yes?: boolean;
}

export function undo(id: number, flags: UndoFlags): Promise<number> {
  return withRelease(id, flags, async (release) => {
    const preview = await release.previewUndo();
    if (flags.json && flags.dryRun) {
      printJson(preview);
      return preview.possible ? EXIT.good : EXIT.trouble;
    }
    if (!preview.possible) throw new Error(preview.reason ?? `Run ${id} can't be undone.`);
    // With --json, the answer is the run that does it.
    (flags.json ? remark : print)(inWords(release.run, preview).join('\n'));
    if (flags.dryRun) return EXIT.good;
    await confirm('Undo it?', flags);
    return carryOut(release, 'undo', { ...flags, expect: preview.version ?? undefined });
  });
}

function inWords({ id, job }: RunRecord, preview: UndoRecord): string[] {
  const later = preview.laterRuns.map((run) => run.id).reverse();
  const table = changesAsTable(preview.examples);
  return [
    `Undoing run ${id} puts the rows of ${job.name} back as they were before it: ${changesInWords(preview)}.`,
    ...(later.length > 0 ? [`It undoes the job's later runs too: ${listed(later)}.`] : []),
    ...(preview.reason ? [oneLine(preview.reason)] : []),
    ...(table.length > 0 ? ['', 'For example:', ...table, ''] : []),
  ];
}
