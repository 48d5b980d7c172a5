#!/usr/bin/env node
import { existsSync, readFileSync } from 'node:fs';
import Module from 'node:module';
import { Command, Option } from 'commander';
import { FILE_FORMATS } from '../protocol/inspection';
import { compileCacheFolder } from '../support/cache-folder';
import { codeOf, messageOf } from '../support/errors';
import { Redactor } from '../support/secrets';
import type { AddFlags } from './commands/add';
import type { CheckFlags } from './commands/check';
import type { ControlFlags } from './commands/control';
import type { DiffFlags } from './commands/diff';
import type { DiscardFlags } from './commands/discard';
import type { UndoFlags } from './commands/undo';
import { CommandError, EXIT } from './exit';
import { jsonObject, oneOf, repeated, rowKeys, runId, wholeNumber } from './option-values';
import { remark } from './output';
import type { PreviewFlags } from './commands/preview';
import type { DecisionFlags } from './releases/open';
import type { RemoteFlags } from './remote';
import type { RunFlags } from './commands/run';
import type { RunsFlags } from './commands/runs';
import type { SchemaFlags } from './commands/schema';
import type { StartFlags } from './commands/start';
import type { StatusFlags } from './commands/status';

/** Each command is loaded only when it is the one asked for. It gives the exit code. */
async function perform(command: () => Promise<number>): Promise<void> {
  try {
    if (existsSync('.env')) process.loadEnvFile('.env');
    useCompileCache();
    process.exitCode = await command();
  } catch (error) {
    remark(new Redactor(process.env).redact(messageOf(error)));
    process.exitCode = error instanceof CommandError ? error.exitCode : EXIT.trouble;
  }
}

function useCompileCache(): void {
  const folder = compileCacheFolder();
  // Node has it from version 22 on.
  if (folder)
    (Module as { enableCompileCache?: (folder: string) => void }).enableCompileCache?.(folder);
}

// As in `freshet runs | head`.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  freshet ${line}`).join('\n')}`;
const JOB = "the job's name, which is that of its file";
const SERVER = 'ask this server, with FRESHET_TOKEN (default: FRESHET_URL)';
const STATUSES = 'QUEUED RUNNING SUCCESS PARTIAL INCOMPLETE FAILED CANCELLED SKIPPED'.split(' ');
const manifest = readFileSync(require.resolve('freshet/package.json'), 'utf8');

const program = new Command('freshet')
  .description('Keeps copies of outside data in your database, and says how fresh they are.')
  .version((JSON.parse(manifest) as { version: string }).version)
  .showHelpAfterError('Add --help to see what it takes.')
  .configureOutput({ outputError: (text) => remark(new Redactor().redact(text.trimEnd())) })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.good : EXIT.usage))
  .addHelpText('after', examples('init', 'add https://example.org/shops.csv', 'run shops', 'start'))
  .addHelpText(
    'after',
    "\nExit codes: 0 all is well, 1 it isn't, 2 a wrong command line, 3 no answer from server or store.",
  );

program
  .command('init')
  .description('start a project, with an example job')
  .argument('[folder]', 'where', '.')
  .addHelpText('after', examples('init', 'init my-data'))
  .action((folder: string) =>
    perform(async () => (await import('./commands/init.js')).init(folder)),
  );

program
  .command('add')
  .description('sample a source, and write a job for it')
  .argument(
    '<url-or-file>',
    'CSV, fixed-width text, a workbook, HTML, Parquet, JSON, NDJSON, XML or an API',
  )
  .option('--name <name>', "the job's name (default: from the source's)")
  .option('--schedule <schedule>', 'cron, or an interval', '1d')
  .option('--key <column>', 'the key; repeat it for several columns', repeated)
  .option('--format <format>', FILE_FORMATS.join(', '), oneOf(...FILE_FORMATS))
  .option('--encoding <encoding>', 'such as cp949 or windows-1252 (default: UTF-8)')
  .option('--delimiter <character>', 'between the cells of CSV')
  .option('--widths <widths>', 'of the columns of fixed-width text, with commas', (text) =>
    text.split(',').map(wholeNumber(1, 1_000_000)),
  )
  .option('--skip <lines>', 'lines above the header', wholeNumber(0, 1_000_000))
  .option('--names <names>', 'the columns of a file without a header, with commas', (text) =>
    text.split(','),
  )
  .option('--header-rows <lines>', 'lines that the header has', wholeNumber(1, 20))
  .option('--labels <lines>', 'lines of labels or units under the header', wholeNumber(0, 20))
  .option('--until <text>', "how the first line under the table starts, or 'false'")
  .option('--quote <character>', "that quotes the cells of CSV, or 'false'")
  .option('--escape <character>', "that escapes in CSV, or 'false'")
  .option('--ragged', 'rows may leave out their empty last cells')
  .option('--multiline', 'trust a quoted cell even when its lines look like rows')
  .option('--table <table>', "an HTML table's id or position")
  .option(
    '--sheet <name>',
    "the workbook's sheet; repeat it for several, or '*' for all alike",
    repeated,
  )
  .option('--entry <name>', 'the file inside a zip')
  .option('--items <path>', 'where JSON or XML has its rows')
  .option('--whole', 'read one reply, even if it says that more rows follow')
  .option('--header <line>', "a request header, as 'Name: value'; may be repeated", repeated)
  .option('--rows <count>', 'how many rows to sample', wholeNumber(1, 5_000_000))
  .option('--json', 'print what it found as JSON')
  .addHelpText(
    'after',
    examples(
      'add https://example.org/shops.csv',
      "add libraries.csv --encoding cp949 --key name --key address --schedule '0 3 * * TUE'",
    ),
  )
  .action((place: string, flags: AddFlags) =>
    perform(async () => (await import('./commands/add.js')).add(place, flags)),
  );

program
  .command('check')
  .description('validate config, stores, jobs and tables, and show the schedules')
  .argument('[jobs...]', 'only these jobs')
  .option('--json', 'print it as JSON')
  .addHelpText('after', examples('check', 'check shops --json'))
  .action((jobs: string[], flags: CheckFlags) =>
    perform(async () => (await import('./commands/check.js')).check(jobs, flags)),
  );

program
  .command('schema')
  .description("print the GraphQL schema with the project's tables, for a code generator")
  .option('--public', 'only what a caller without a token sees')
  .addHelpText('after', examples('schema --public > schema.graphql'))
  .action((flags: SchemaFlags) =>
    perform(async () => (await import('./commands/schema.js')).schema(flags)),
  );

function commandOnOneRun(name: string): Command {
  return program
    .command(name)
    .argument('<job>', JOB)
    .option('--full', 'ignore checkpoint and cursor')
    .option('--force', 'publish whatever the audit finds')
    .option('--params <json>', 'an object, which the job gets as `params`', jsonObject);
}

commandOnOneRun('preview')
  .description('show what a run would insert, change, delete and reject; write nothing')
  .option('--json', 'print it as JSON')
  .addHelpText('after', examples('preview shops', 'preview shops --force'))
  .action((job: string, flags: PreviewFlags) =>
    perform(async () => (await import('./commands/preview.js')).preview(job, flags)),
  );

commandOnOneRun('run')
  .description('run one job now and record it; exit 0 if it counts as fresh')
  .option('--json', 'print how it ended as JSON')
  .option('--url <url>', SERVER)
  .option('--no-wait', 'only queue the run on that server')
  .addHelpText(
    'after',
    examples('run shops', `run shops --params '{"year":2026}' --url https://example.org/freshet`),
  )
  .action((job: string, flags: RunFlags) =>
    perform(async () => (await import('./commands/run.js')).run(job, flags)),
  );

program
  .command('start')
  .description('migrate, then run the scheduler and the server')
  .option('--watch', 'pick up job files as they are edited')
  .addHelpText('after', examples('start', 'start --watch'))
  .action((flags: StartFlags) =>
    perform(async () => (await import('./commands/start.js')).start(flags)),
  );

program
  .command('status')
  .description('show how fresh each job is; exit 1 if one is stale')
  .argument('[jobs...]', 'only these jobs')
  .option('--json', 'print it as JSON')
  .option('--url <url>', SERVER)
  .addHelpText('after', examples('status', 'status shops --url https://example.org/freshet'))
  .action((jobs: string[], flags: StatusFlags) =>
    perform(async () => (await import('./commands/status.js')).status(jobs, flags)),
  );

program
  .command('runs')
  .description('list runs, newest first')
  .argument('[job]', 'only those of this job')
  .option('--status <status>', 'only those that ended so, such as FAILED', oneOf(...STATUSES))
  .option('--limit <count>', 'how many', wholeNumber(1, 1000), 20)
  .option('--json', 'print them as JSON')
  .option('--url <url>', SERVER)
  .addHelpText('after', examples('runs', 'runs shops --status failed --limit 5'))
  .action((job: string | undefined, flags: RunsFlags) =>
    perform(async () => (await import('./commands/runs.js')).runs(job, flags)),
  );

function commandOnRelease(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<run>', "the run's id, as `freshet runs` lists it", runId)
    .option('--json', 'print it as JSON')
    .option('--url <url>', SERVER);
}

commandOnRelease('diff', 'show what a run changed, or what a held one would: old beside new')
  .addOption(new Option('--csv', 'print a line for each changed value').conflicts('json'))
  .option('--table <name>', "only this one of the job's table and its child tables")
  .option('--op <op>', 'only inserts, updates or deletes', oneOf('INSERT', 'UPDATE', 'DELETE'))
  .option('--column <name>', "leave out the updates that didn't change this column")
  .option('--finding <id>', "only this finding's rows, as in STRAYED:price")
  .option('--published', 'of a run that left rows held: the rows that it published')
  .option('--limit <count>', 'how many rows (default: 50; all as CSV or JSON)', wholeNumber(1, 1e9))
  .addHelpText('after', examples('diff 42 --column price', 'diff 42 --csv > changes.csv'))
  .action((id: number, flags: DiffFlags) =>
    perform(async () => (await import('./commands/diff.js')).diff(id, flags)),
  );

const NOTE = ['--note <text>', 'why, for the record'] as const;
const YES = ['--yes', "don't ask first at a terminal"] as const;

const commandOnHold = (name: string, description: string): Command =>
  commandOnRelease(name, description)
    .option('--key <key>', `only this row: 7, or '{"id":7}' (repeatable)`, rowKeys)
    .option('--finding <id>', "only this finding's rows, as in STRAYED:price")
    .option('--expect <version>', 'only if it still does what the diff of this version showed');

commandOnHold('approve', 'publish what is held')
  .option(...NOTE)
  .addHelpText(
    'after',
    examples("approve 42 --note 'Prices are in cents now'", 'approve 42 --key 7'),
  )
  .action((id: number, flags: DecisionFlags) =>
    perform(async () => (await import('./commands/approve.js')).approve(id, flags)),
  );

commandOnHold('discard', 'throw away what is held')
  .option(...NOTE)
  .option(...YES)
  .addHelpText('after', examples('discard 42'))
  .action((id: number, flags: DiscardFlags) =>
    perform(async () => (await import('./commands/discard.js')).discard(id, flags)),
  );

commandOnRelease('undo', "put a job's rows back as they were before a run")
  .option(...NOTE)
  .option(...YES)
  .option('--dry-run', 'only say what it would do')
  .addHelpText('after', examples('undo 42 --dry-run', 'undo 42'))
  .action((id: number, flags: UndoFlags) =>
    perform(async () => (await import('./commands/undo.js')).undo(id, flags)),
  );

const CONTROLS = [
  ['pause', "skip a job's slots, and hold back its STALE alert"],
  ['resume', 'end a pause or a retirement'],
  ['retire', 'stop running and watching a job'],
] as const;
for (const [what, description] of CONTROLS) {
  program
    .command(what)
    .description(description)
    .argument('<job>', JOB)
    .option(...NOTE)
    .option('--url <url>', SERVER)
    .addHelpText('after', examples(`${what} shops`, `${what} shops --note 'Ticket 1204'`))
    .action((job: string, flags: ControlFlags) =>
      perform(async () => (await import('./commands/control.js')).control(what, job, flags)),
    );
}

program
  .command('exec')
  .description('run a command as an external job, and pass its exit code on')
  .argument('<job>', 'a job with `external: true`')
  .argument('<command...>', 'after --, the command and its arguments')
  .option('--url <url>', "the server (default: FRESHET_URL, else this project's)")
  .addHelpText('after', examples('exec backup -- pg_dump -f backup.sql shop'))
  .action((job: string, command: string[], flags: RemoteFlags) =>
    perform(async () => (await import('./commands/exec.js')).exec(job, command, flags)),
  );

program
  .command('test-alert')
  .description('send a test alert to each channel, or to one; exit 1 if one fails')
  .argument('[channel]', "the channel's name in the config")
  .addHelpText('after', examples('test-alert', 'test-alert ops'))
  .action((channel?: string) =>
    perform(async () => (await import('./commands/test-alert.js')).testAlert(channel)),
  );

program
  .command('backup')
  .description('copy the SQLite stores to a folder; safe beside a running server')
  .argument('<folder>', 'a new or empty folder')
  .addHelpText('after', examples('backup backups/today'))
  .action((folder: string) =>
    perform(async () => (await import('./commands/backup.js')).backup(folder)),
  );

program
  .command('copy-history')
  .description('copy the history to an empty database on a server')
  .argument('<url>', 'postgres://… or mysql://…')
  .action((url: string) =>
    perform(async () => (await import('./commands/copy-history.js')).copyHistoryTo(url)),
  );

void program.parseAsync();
