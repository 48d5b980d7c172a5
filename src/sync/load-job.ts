import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as freshet from '../index';
import type { JobDefinition } from '../job/define';
import type { JobFile } from '../protocol/messages';
import type { Redactor } from '../support/secrets';
import { importUserFile } from '../support/user-file';

export function hashJobFile(file: JobFile): string {
  return createHash('sha256').update(readFileSync(file.path)).digest('hex');
}

/** `freshet` is this very copy, wherever the jobs folder is and whatever is installed beside it. */
export function importJob(file: JobFile, redactor?: Redactor): Promise<unknown> {
  redactor?.addFromCode(readFileSync(file.path, 'utf8'));
  return importUserFile(file.path, { freshet });
}

/** Loads the validator only now, since a run of a file that was already checked needs none. */
export async function checkedDefinition(file: JobFile, exported: unknown): Promise<JobDefinition> {
  const { jobProblems } = await import('../job/validation/job.js');
  const problems = jobProblems(exported);
  if (problems.length > 0) {
    throw new Error(`${basename(file.path)} is not a valid job. ${problems.join(' ')}`);
  }
  return exported as JobDefinition;
}
