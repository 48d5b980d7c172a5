// `pause`, `resume` and `retire`.
import type { Refusal } from '../../scheduler/runs/controls';
import { EXIT } from '../exit';
import { unknownJob } from '../job-names';
import { print, shellWord } from '../output';
import { remoteServer, type RemoteFlags, type RemoteServer } from '../remote';
import { userName } from '../user-name';

export type Control = 'pause' | 'resume' | 'retire';

export interface ControlFlags extends RemoteFlags {
  note?: string;
}

export async function control(what: Control, job: string, flags: ControlFlags): Promise<number> {
  const server = remoteServer(flags);
  const { note } = flags;
  const refusal = await (server ? onServer(server, what, job, note) : inStore(what, job, note));
  if (refusal) throw new Error(refusal.message);
  const undo = `\`freshet resume ${shellWord(job)}\``;
  const outcomes = {
    pause: `${job} is paused: its slots are skipped, and it raises no STALE alert. End that with ${undo}.`,
    resume: `${job} is run and watched as usual.`,
    retire: `${job} is retired: it is neither run nor watched, and its rows stay. End that with ${undo}.`,
  };
  print(outcomes[what]);
  return EXIT.good;
}

async function onServer(
  server: RemoteServer,
  what: Control,
  job: string,
  note?: string,
): Promise<Refusal | undefined> {
  await server.confirmJob(job);
  const { answer } = await server.query<{ answer: { userErrors: Refusal[] } }>(
    `mutation ($job: String!, $note: String) {
       answer: ${what}Job(job: $job, note: $note) { userErrors { code message } } }`,
    { job, note },
  );
  return answer.userErrors[0];
}

async function inStore(what: Control, job: string, note?: string): Promise<Refusal | undefined> {
  const { withProject } = await import('../project.js');
  const controls = await import('../../scheduler/runs/controls.js');
  const { storedDefinitions } = await import('../../scheduler/catalog/instances.js');
  return withProject(async ({ history }) => {
    // A job whose file is gone is still in the store, and may be the one to retire.
    const names = [...(await history.read(storedDefinitions)).keys()];
    if (!names.includes(job)) throw unknownJob(job, names.sort());
    const actor = userName();
    return (await controls[`${what}Job`](history, job, { actor, note: note ?? null })).refusal;
  });
}
