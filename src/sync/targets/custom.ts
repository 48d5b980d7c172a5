import type { CustomTarget } from '../../job/targets';
import { noChanges, PREVIEW_SAMPLE_SIZE } from '../../protocol/preview';
import { concludeInPlace } from '../pass/conclusion';
import { shownRecord } from './shown';
import type { OpenTarget, TargetRequest, Writer } from './target';

/** Its writes come before the checkpoint's commit, so a crash between them repeats a chunk. */
export function openCustom(own: CustomTarget, request: TargetRequest): OpenTarget {
  const { context, job } = request;
  const preview = job.isPreview ? noChanges() : undefined;
  const target: CustomTarget = preview
    ? {
        write: (rows) =>
          preview.inserted.push(
            ...rows.slice(0, PREVIEW_SAMPLE_SIZE - preview.inserted.length).map(shownRecord),
          ),
      }
    : own;
  let opened = false;

  async function call(name: keyof CustomTarget, step: () => unknown): Promise<void> {
    try {
      await step();
    } catch (cause) {
      throw new Error(`The target's ${name} threw`, { cause });
    }
  }

  async function close(): Promise<void> {
    if (!opened) return;
    opened = false;
    await call('close', () => target.close?.(context));
  }

  const writer: Writer = {
    take: (chunk) => ({
      lacksColumns: false,
      async write({ stats }) {
        const rows = chunk.records();
        const { length } = rows;
        if (length > 0) await call('write', () => target.write(rows, context));
        stats.counts.inserted += length;
        stats.changed ||= length > 0;
        return () => Promise.resolve();
      },
    }),
    async finish(staged) {
      // Before the cursor moves, since closing may be what saves the rows.
      await close();
      const outcome = await concludeInPlace(request, staged, () =>
        Promise.resolve({ verdicts: [] }),
      );
      return { ...outcome, preview };
    },
    close,
  };

  return {
    needs: { expectedColumns: [] },
    inspect: () => Promise.resolve({}),
    async begin({ follows }, pass) {
      const resumed = pass !== undefined;
      const afresh = follows?.everyRow === true && !resumed;
      await call('open', () => target.open?.({ ...context, resumed, afresh }));
      opened = true;
      return writer;
    },
  };
}
