import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createJiti } from 'jiti';
import { withoutComments } from './pass/identity';

// Found in the text, since Node keeps no list of the ES modules that it has loaded.
const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*(['"])(\.\.?\/.+?)\1/g;

/** Changes with the code of a job's file, and of each helper that it imports by a relative path. */
export function codeHash(path: string, reduce: (text: string) => string = withoutComments): string {
  const hash = createHash('sha256');
  const paths = new Set([path]);
  for (const importer of paths) {
    const text = reduce(readFileSync(importer, 'utf8'));
    hash.update(text);
    for (const [, , specifier = ''] of text.matchAll(RELATIVE_IMPORT)) {
      const url = createJiti(importer).esmResolve(specifier, { try: true });
      if (url) paths.add(fileURLToPath(url));
    }
  }
  return hash.digest('hex');
}
