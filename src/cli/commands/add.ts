import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { settingsOf } from '../../config/settings';
import { scheduleProblem } from '../../freshness/schedule';
import { MINUTE } from '../../job/duration';
import type { FileFormat, Sample, SampleRequest } from '../../protocol/inspection';
import { listJobFiles } from '../../scheduler/catalog/job-files';
import { Threads } from '../../scheduler/threads/threads';
import { messageOf } from '../../support/errors';
import { sqlNameOf } from '../../support/sql-name';
import { counted, listed } from '../../support/words';
import {
  childKeyInWords,
  childTableNames,
  filterInWords,
  jobText,
  keyInWords,
} from '../add/job-text';
import { lastWordOf, Secrets } from '../add/secrets';
import { appendLines, ignoreInGit } from '../dotfiles';
import { CommandError, EXIT } from '../exit';
import { Inspector } from '../inspector';
import { aligned, oneLine, print, printJson, shellWord } from '../output';
import { withProgress } from '../progress';
import { readConfig } from '../project';

export interface AddFlags extends Omit<SampleRequest['options'], 'headers' | 'paging' | 'header'> {
  names?: string[];
  whole?: boolean;
  name?: string;
  schedule: string;
  format?: FileFormat;
  key?: string[];
  header?: string[];
  rows?: number;
  json?: boolean;
}

const SAMPLING_PATIENCE_MS = 10 * MINUTE;
const HAS_A_FLAG =
  /`(encoding|delimiter|quote|escape|ragged|widths|multiline|sheet|table|skip|labels|until|entry|items|key)[`:]/;

export async function add(place: string, flags: AddFlags): Promise<number> {
  const {
    name: named,
    schedule,
    format,
    key,
    header = [],
    rows: mostRows,
    json,
    whole,
    names,
    ...given
  } = flags;
  const url = urlIn(place);
  const name = named ?? nameFrom(url ? lastWordOf(url) : basename(place));
  const headers = header.map(readHeader);
  const { jobsFolder } = settingsOf(await readConfig());
  await refuseUnfit(name, schedule, jobsFolder);

  const secrets = new Secrets(variablePrefix(name), process.env);
  const location = url ? secrets.inUrl(url) : relative(jobsFolder, place).replaceAll(sep, '/');
  const hidden = headers.map(([field, value]) => [field, secrets.inHeader(field, value)] as const);
  // So that the worker, and this command's own errors, mask them.
  Object.assign(process.env, Object.fromEntries(secrets.added));
  const withHeaders = headers.length > 0 || undefined;
  const options = {
    ...typed(given),
    header: names,
    headers: withHeaders && Object.fromEntries(headers),
    paging: whole ? (false as const) : undefined,
  };
  const request = { location: url?.href ?? resolve(place), format, options, key, mostRows };
  const sample = await withProgress(name, () => sampled(request));

  const file = join(jobsFolder, `${name}.ts`);
  const table = sqlNameOf(name);
  // The sample may have added a header of its own.
  const sent = sample.options.headers as object | undefined;
  const written = {
    ...sample.options,
    headers: sent && { ...sent, ...Object.fromEntries(hidden) },
  };
  const variables = [...secrets.added.keys()];
  if (variables.length > 0) keepSecrets(secrets.added);
  mkdirSync(jobsFolder, { recursive: true });
  writeFileSync(file, jobText({ table, schedule, location, options: written, sample }), {
    flag: 'wx',
  });

  // Its options may hold a secret header.
  const found = { ...sample, options: undefined };
  if (json) printJson({ job: name, file, table, variables, ...found });
  else print(...report(name, relative('.', file), sample, variables));
  return EXIT.good;
}

/** A command line has only text, where these options take false or a number too. */
function typed(flags: SampleRequest['options']): SampleRequest['options'] {
  const { until, quote, escape, table, sheet } = flags;
  const orFalse = (text?: string | false): string | false | undefined => text !== 'false' && text;
  return {
    ...flags,
    until: orFalse(until),
    quote: orFalse(quote),
    escape: orFalse(escape),
    sheet: sheet?.length === 1 ? sheet[0] : sheet,
    table: /^\d+$/.test(String(table)) ? Number(table) : table,
  };
}

function urlIn(place: string): URL | undefined {
  if (/^https?:\/\//i.test(place) && URL.canParse(place)) return new URL(place);
  if (existsSync(place)) return undefined;
  throw new Error(
    /^\w+:\/\//.test(place)
      ? 'That is not an http or https URL. A database is read by a `sql` source, which is written by hand.'
      : `There is no file ${place}. A URL starts with https://.`,
  );
}

function nameFrom(fileName: string): string {
  const stem = fileName.replace(/(\.[a-z]{2,7})?(\.gz|\.zip)?$/i, '');
  return sqlNameOf(stem).replace(/^_/, '').replaceAll('_', '-') || 'data';
}

function variablePrefix(name: string): string {
  const words = name.toUpperCase().match(/[A-Z][A-Z\d]*/g);
  return !words || words[0] === 'FRESHET' ? 'SOURCE' : words.join('_');
}

function readHeader(line: string): [string, string] {
  const [, name, value] = /^([a-z][\w-]*):\s*([^\r\n']*?)\s*$/i.exec(line) ?? [];
  if (name && value) return [name, value];
  throw new CommandError("--header takes 'Name: value', with no ' in the value.", EXIT.usage);
}

async function refuseUnfit(name: string, schedule: string, jobsFolder: string): Promise<void> {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,99}$/u.test(name) || sqlNameOf(name) === '') {
    const words =
      '--name takes up to 100 letters, digits, - and _, and starts with neither of the last.';
    throw new CommandError(words, EXIT.usage);
  }
  const problem = scheduleProblem(schedule);
  if (problem) throw new CommandError(`--schedule: ${problem}`, EXIT.usage);
  const files = existsSync(jobsFolder) ? await listJobFiles(jobsFolder) : [];
  // Names that differ only in - and _ would share a table.
  const twin = files.find((file) => sqlNameOf(file.name) === sqlNameOf(name));
  if (twin) throw new Error(`${relative('.', twin.path)} exists. Choose another name with --name.`);
}

async function sampled(request: SampleRequest): Promise<Sample> {
  const inspector = new Inspector(new Threads(), SAMPLING_PATIENCE_MS);
  try {
    return await inspector.ask('sample', request);
  } catch (error) {
    const option = HAS_A_FLAG.exec(messageOf(error))?.[1];
    throw new Error(`${messageOf(error)}${option ? `\nWith add, that is --${option}.` : ''}`);
  } finally {
    await inspector.close();
  }
}

function keepSecrets(variables: Map<string, string>): void {
  ignoreInGit('.', ['.env']);
  // Only a URL can hold a ', and it never holds a ".
  const quoted = (value: string): string => (value.includes("'") ? `"${value}"` : `'${value}'`);
  const lines = [...variables].map(([name, value]) => `${name}=${quoted(value)}`);
  appendLines('.env', lines, 0o600);
}

function report(name: string, file: string, sample: Sample, variables: string[]): string[] {
  const { columns, key, options, unreadable, reader } = sample;
  const withType = columns.filter(({ options }) => options.type).length;
  const childTables = childTableNames(sqlNameOf(name), sample);
  const warnings = [
    ...sample.children.map(
      (child, at) =>
        `The list '${child.list}' goes to the child table ${childTables[at]}. Its key: ${child.key.join(', ')}. ${childKeyInWords(child)}`,
    ),
    ...sample.guesses,
    sample.timeColumn &&
      `The rows are a regular series by ${sample.timeColumn}, so the job can tell when it ends.`,
    ...sample.filters.map(
      (filter) => `The job's transform leaves out ${filterInWords(filter)} in '${filter.column}'.`,
    ),
    variables.length > 0 && `What may be secret went to .env, as ${listed(variables)}.`,
    Boolean(options.paging) && 'The source has pages, and the job reads them all.',
    unreadable.first &&
      `${counted(unreadable.count, 'row')} can't be read, the first at ${unreadable.first.location}: ${unreadable.first.reason}`,
  ];
  const steps = [
    [`npx freshet preview ${shellWord(name)}`, 'see what a run would do'],
    [`npx freshet run ${shellWord(name)}`, 'fill the table'],
  ];
  return [
    `Wrote ${file}: ${reader}, ${counted(columns.length, 'column')} (${withType} typed, the others text).`,
    key.length > 0
      ? `Key: ${key.join(', ')}. ${keyInWords(sample)} Make sure that it is what tells rows apart.`
      : `No key. ${keyInWords(sample)} If some columns should tell them apart, name those with --key.`,
    ...warnings.flatMap((warning) => (warning ? oneLine(warning) : [])),
    '',
    'Next:',
    ...aligned(steps, '  '),
  ];
}
