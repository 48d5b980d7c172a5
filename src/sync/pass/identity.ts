// Tells whether a job is the one that saved a cursor or a checkpoint. An edit makes a job read its whole
// source again, which may cost a quota. So comments and layout are no edit, nor is a newer Freshet or Node.
import { hash } from 'node:crypto';
import { inspect } from 'node:util';
import jsTokens from 'js-tokens';
import type { JobIdentity } from '../../data/job-state';
import type { SyncJob } from '../../job/define';
import type { JsonObject } from '../../support/json';

/** The loaded job counts beside its code, since the environment and the clock may shape it too. */
export function identityOf(job: SyncJob, codeHash: string, params: JsonObject): JobIdentity {
  const version = [codeHash, params];
  const loaded = canonical([job.source, job.transform, job.target], new Set());
  return {
    jobVersion: hash('sha256', JSON.stringify(version)),
    definition: hash('sha256', JSON.stringify([version, loaded])),
  };
}

/** The tokens of some code, a space apart. */
export function withoutComments(code: string): string {
  const kept: string[] = [];
  for (const { type, value } of jsTokens(code)) {
    if (type === 'WhiteSpace' || type.endsWith('Comment')) continue;
    // A line end after `return` ends the statement.
    if (type !== 'LineTerminatorSequence') kept.push(value);
    else if (kept.at(-1) === 'return') kept.push(';');
  }
  return kept.join(' ');
}

/** As JSON that depends neither on the order of an object's fields, nor on those that are undefined. */
export function canonical(value: unknown, met: Set<unknown>): unknown {
  if (typeof value === 'function') return withoutComments(String(value));
  if (typeof value !== 'object' || value === null) return [typeof value, String(value)];
  if (met.has(value)) return null;
  met.add(value);
  if (value instanceof URL) return value.href;
  if (Array.isArray(value)) return value.map((item) => canonical(item, met));
  if (Object.prototype.toString.call(value) !== '[object Object]') {
    return inspect(value, { depth: 16, maxArrayLength: null, maxStringLength: null, sorted: true });
  }
  return Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, item]) => [name, canonical(item, met)]);
}
