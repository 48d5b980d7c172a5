import { readdir } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import type { DescribedJob, JobFile } from '../../protocol/messages';
import { codeOf } from '../../support/errors';
import type { Thread, Threads } from '../threads/threads';

const JOB_FILE = /^[^_.].*(?<!\.d)\.(ts|js|mjs)$/;

export async function listJobFiles(folder: string): Promise<JobFile[]> {
  try {
    const entries = await readdir(folder, { withFileTypes: true });
    return entries
      .filter((entry) => !entry.isDirectory() && JOB_FILE.test(entry.name))
      .map(({ name }) => ({ name: basename(name, extname(name)), path: join(folder, name) }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
    throw new Error(`There is no jobs folder at ${folder}. Create it, or set FRESHET_JOBS.`);
  }
}

/** Has a worker load the files one by one. A file that hangs or kills it costs only a new worker. */
export async function describeJobFiles(
  files: JobFile[],
  threads: Threads,
  timeLimitMs: number,
): Promise<(JobFile & DescribedJob)[]> {
  const described: (JobFile & DescribedJob)[] = [];
  let thread: Thread | undefined;
  for (const file of files) {
    const shared = thread !== undefined;
    thread ??= await startDescriber(threads);
    let answer = await thread.ask(file, timeLimitMs);
    if (typeof answer === 'string' && shared) {
      // A timer that an earlier file left behind may be what did it.
      thread = await startDescriber(threads);
      answer = await thread.ask(file, timeLimitMs);
    }
    if (typeof answer === 'string') {
      thread = undefined;
      const problem = `${basename(file.path)} could not be loaded: it ${answer}. Move work from the top of the file into the job's functions.`;
      answer = [{ fileHash: '', problem }];
    }
    described.push({ ...file, ...(answer[0] as DescribedJob) });
  }
  await thread?.terminate();
  return described;
}

async function startDescriber(threads: Threads): Promise<Thread> {
  const thread = await threads.start('describe');
  const ready = await thread.nextMessage();
  if (typeof ready === 'string') throw new Error(`The worker that loads job files ${ready}.`);
  return thread;
}
