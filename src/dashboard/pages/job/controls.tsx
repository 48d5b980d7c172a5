import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { act } from '../../data/act';
import { Problem } from '../../parts/loaded';
import { useAttempt } from '../../parts/use-attempt';
import { t } from '../../words';
import { DIALOGS } from './dialogs';
import type { Job } from './query';

export function Controls({ job }: { job: Job }): VNode {
  const { attempt, busy, problem } = useAttempt();
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const Dialog = open && DIALOGS[open];
  const watched = job.retiredAt === null;
  const runnable = watched && job.kind !== 'EXTERNAL';

  const opens = (name: keyof typeof DIALOGS): VNode => (
    <button aria-haspopup="dialog" onClick={() => setOpen(name)}>
      {t.controls[name]}…
    </button>
  );
  const run = (): void => attempt(() => act('triggerSync', { job: job.name }));

  return (
    <>
      <div class="buttons">
        {runnable && (
          <button class="primary" aria-disabled={busy} onClick={run}>
            {t.controls.run}
          </button>
        )}
        {runnable && opens('runWith')}
        {opens(watched && job.pausedAt === null ? 'pause' : 'resume')}
        {watched && opens(job.silencedUntil === null ? 'silence' : 'endSilence')}
        {watched && opens('retire')}
      </div>
      {problem && <Problem>{problem}</Problem>}
      {Dialog && <Dialog job={job} onClose={() => setOpen(undefined)} />}
    </>
  );
}
