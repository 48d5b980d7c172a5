// Which files a source's location stands for in this run.
import { existsSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import type { FileSource } from '../../../job/sources/file';
import { isSecretName, type Redactor } from '../../../support/secrets';
import type { SourceRequest } from '../source';

const MOST_FILES = 100_000;
const GLOB = /[*?]|\[.+\]|\{.*(,|\.\.).*\}/;
/** What Excel keeps beside a workbook that is open. */
const LOCK_FILE = /^~\$/;

/** One of several files, each of which is a part. */
export interface FilePart {
  /** The same in every run, and free of secrets. */
  name: string;
  /** An absolute path or a URL. */
  location: string;
  /** Those of `each` that it was made from. */
  values: Record<string, string | number>;
}

export const isUrl = (location: string): boolean => /^(?!file:)[a-z]\w+:\/\//i.test(location);

/** A file whose name only looks like a pattern, such as `data [1].csv`, is that file. */
export function isGlob(location: string, directory: string): boolean {
  return (
    !/^\w\w+:\/\//.test(location) &&
    GLOB.test(location) &&
    !existsSync(resolve(directory, location))
  );
}

/** A single location is no part, so it may change from run to run, as a monthly URL does. */
export async function locate(
  source: FileSource,
  request: SourceRequest,
): Promise<string | FilePart[]> {
  const { context, directory, redactor } = request;
  const { location, options } = source;
  const given = checked(typeof location === 'function' ? await location(context) : location);
  const each = typeof options.each === 'function' ? await options.each(context) : options.each;
  const absolute = (place: string): string => {
    if (isUrl(place)) return place;
    return place.startsWith('file:') ? fileURLToPath(place) : resolve(directory, place);
  };
  if (typeof given === 'string' && !each && !isGlob(given, directory)) return absolute(given);

  const files = new Map<string, FilePart>();
  const templates = [given].flat();
  for (const template of templates) {
    for (const part of await filledIn(template, each, redactor)) {
      const isPattern = isGlob(part.location, directory);
      const matches = isPattern ? await matchesOf(part.location, directory) : [part.location];
      for (const match of matches) {
        const name = (templates.length === 1 && !isPattern && part.name) || nameOf(match, redactor);
        const file = { name, location: absolute(match), values: part.values };
        if (files.set(file.location, file).size <= MOST_FILES) continue;
        throw new Error(
          `The source has more files than the limit of ${MOST_FILES.toLocaleString('en-US')}.`,
        );
      }
    }
  }
  if (files.size > 0) return numberedIfAlike([...files.values()]);
  if (templates.length === 0) throw new Error("The source's location lists no file.");
  throw new Error(`No file matches ${templates.join(' or ')} in ${directory}.`);
}

function checked(location: unknown): string | string[] {
  const isPlace = (value: unknown): value is string => typeof value === 'string' && value !== '';
  if (isPlace(location) || (Array.isArray(location) && location.every(isPlace))) return location;
  throw new Error(
    `The source's location must be a path, a URL or a list of them, not ${inspect(location)}.`,
  );
}

/** A value of `each` goes where the location has `{name}`, or else into a URL's query. */
async function filledIn(
  template: string,
  each: Record<string, readonly (string | number)[]> | undefined,
  redactor: Redactor,
): Promise<(Omit<FilePart, 'name'> & { name?: string })[]> {
  if (!each) return [{ location: template, values: {} }];
  const { combinationsOf, partsOf } = await import('../http/parts.js');
  if (isUrl(template)) {
    const parts = partsOf(template, {}, each, redactor);
    return parts.map(({ name, values, url }) => ({ name, values, location: url.href }));
  }
  const unused = Object.keys(each).find((name) => !template.includes(`{${name}}`));
  if (unused) throw new Error(`The path ${template} has no {${unused}} for \`each\` to fill in.`);
  return combinationsOf(each).map((values) => {
    const entries = Object.entries(values);
    const location = entries.reduce(
      (path, [name, value]) => path.replaceAll(`{${name}}`, () => String(value)),
      template,
    );
    return { name: entries.map((entry) => entry.join('=')).join(', '), values, location };
  });
}

/** In the order of their names, with `2.csv` before `10.csv`. */
async function matchesOf(pattern: string, cwd: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  // Folders are often named `exports (old)`, and no one means a group by that.
  const paths = await glob(pattern.replace(/[()]/g, '\\$&'), { cwd, expandDirectories: false });
  const { compare } = new Intl.Collator('en', { numeric: true });
  return paths.filter((path) => !LOCK_FILE.test(posix.basename(path))).sort(compare);
}

/** A URL's name leaves out what signs it, which changes with every run. */
function nameOf(place: string, redactor: Redactor): string {
  if (!isUrl(place) || !URL.canParse(place)) return posix.normalize(place);
  redactor.addFromUrl(place);
  const { host, pathname, searchParams } = new URL(place);
  const isSigned = [...searchParams.keys()].some((name) => /sig(nature)?$/i.test(name));
  const kept = isSigned ? [] : [...searchParams].filter(([name]) => !isSecretName(name));
  const query = kept.map((parameter) => parameter.join('=')).join('&');
  return redactor.redact(`${host}${pathname}${query && `?${query}`}`);
}

function numberedIfAlike(files: FilePart[]): FilePart[] {
  const counts = new Map<string, number>();
  return files.map((file) => {
    const count = (counts.get(file.name) ?? 0) + 1;
    counts.set(file.name, count);
    return count > 1 ? { ...file, name: `${file.name} (${count})` } : file;
  });
}
