import type { VNode } from 'preact';
import { act } from '../../data/act';
import { now } from '../../data/clock';
import { readJsonObject } from '../../lib/json-object';
import { DAY, HOUR } from '../../lib/time';
import { Dialog, NoteField, noteIn } from '../../parts/dialog';
import { t } from '../../words';
import { span } from '../../words/format';
import type { Job } from './query';

interface Props {
  job: Job;
  onClose: () => void;
}

const SILENCES = [HOUR, 4 * HOUR, DAY, 3 * DAY, 7 * DAY, 30 * DAY];

const OPTIONS = { SYNC: ['full', 'force'], RUN: ['full'], WATCH: ['force'], EXTERNAL: [] } as const;

function RunWith({ job, onClose }: Props): VNode {
  async function submit(form: FormData): Promise<void> {
    const params = readJsonObject(form.get('params') as string);
    if (!params) throw new Error(t.notAnObject);
    const [full, force] = [form.has('full'), form.has('force')];
    await act('triggerSync', { job: job.name, full, force, params });
  }
  return (
    <Dialog title={job.title} confirm={t.controls.run} submit={submit} onClose={onClose}>
      {OPTIONS[job.kind].map((name) => (
        <label key={name} class="check">
          <input type="checkbox" name={name} />
          <span>
            {t.run[name]}{' '}
            <span class="hint">{t.controls.about[job.kind === 'WATCH' ? 'accept' : name]}</span>
          </span>
        </label>
      ))}
      <label>
        {t.run.params}
        <textarea name="params" rows={3} spellcheck={false} placeholder='{ "year": 2026 }' />
      </label>
    </Dialog>
  );
}

const MUTATIONS = {
  pause: 'pauseJob',
  resume: 'resumeJob',
  silence: 'silenceJob',
  endSilence: 'silenceJob',
  retire: 'retireJob',
} as const;

/** A change in how the job is watched, recorded with a note. */
function withNote(action: keyof typeof MUTATIONS) {
  return ({ job, onClose }: Props): VNode => {
    function submit(form: FormData): Promise<void> {
      // A time in the past ends a silence. The other mutations take none.
      const until = new Date(action === 'silence' ? now() + Number(form.get('span')) : 0);
      return act(MUTATIONS[action], { job: job.name, note: noteIn(form), until });
    }
    return (
      <Dialog title={job.title} confirm={t.controls[action]} submit={submit} onClose={onClose}>
        <p class="faint">{t.controls.about[action]}</p>
        {action === 'silence' && (
          <label>
            {t.controls.howLong}
            <select name="span">
              {SILENCES.map((length) => (
                <option key={length} value={length}>
                  {span(length)}
                </option>
              ))}
            </select>
          </label>
        )}
        <NoteField />
      </Dialog>
    );
  };
}

export const DIALOGS = {
  runWith: RunWith,
  pause: withNote('pause'),
  resume: withNote('resume'),
  silence: withNote('silence'),
  endSilence: withNote('endSilence'),
  retire: withNote('retire'),
};
