import { CommandError, EXIT } from '../exit';
import { print } from '../output';
import { withProgress, type ProgressLine } from '../progress';
import { remoteServer, type RemoteFlags } from '../remote';
import type { RunOptions, RunReport } from '../run-record';
import { runRemotely } from '../run-remotely';
import { printReport, summaryOf } from '../run-text';

export interface RunFlags extends RunOptions, RemoteFlags {
  json?: boolean;
  wait: boolean;
}

export async function run(name: string, flags: RunFlags): Promise<number> {
  const { full = false, force = false, params = {}, wait } = flags;
  const options = { full, force, params };
  const server = remoteServer(flags);
  if (!server && !wait) {
    throw new CommandError('--no-wait leaves the run to a server. Name it with --url.', EXIT.usage);
  }
  const report = await withProgress(name, (line) =>
    server ? runRemotely(server, name, options, wait && line) : runHere(name, options, line),
  );
  if (wait) return printReport(report, flags.json);
  print(flags.json ? JSON.stringify(summaryOf(report)) : `${name}: run ${report.id} is queued.`);
  return EXIT.good;
}

async function runHere(
  name: string,
  options: Required<RunOptions>,
  line: ProgressLine,
): Promise<RunReport> {
  const { withProject } = await import('../project.js');
  const { runLocally } = await import('../run-locally.js');
  return withProject(async (project) => {
    const params = await project.settings.paramsSeal.seal(options.params);
    return runLocally(project, project.jobs[0]!, { ...options, ...params }, line);
  }, name);
}
