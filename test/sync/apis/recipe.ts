import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/docs';

const manual = readFileSync(join(ROOT, 'docs/apis.md'), 'utf8');

/** The job under a heading of the docs, with only its hosts and its secrets changed. */
export function recipe(heading: string, url: string): string {
  const [, code] = /```ts\n([^]+?)```/.exec(manual.slice(manual.indexOf(`# ${heading}\n`)))!;
  return code.replace(/https:\/\/[^/]+/g, url).replace(/process\.env\.\w+/g, "'a-secret'");
}
