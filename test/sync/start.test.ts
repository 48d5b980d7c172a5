// What a run may take over from earlier ones. None of this needs a database.
import { join } from 'node:path';
import { csv, sql, table } from '../../src';
import type { Checkpoint, JobState } from '../../src/data/job-state';
import { upgradeSaved } from '../../src/data/stores/upgrade';
import { DAY, MINUTE } from '../../src/job/duration';
import { codeHash } from '../../src/sync/code-hash';
import { identityOf } from '../../src/sync/pass/identity';
import { decideStart, type Situation } from '../../src/sync/pass/start';
import { temporaryFolder } from '../support/files';

const NOW = 10 * DAY;
const identity = { definition: 'definition', jobVersion: 'version' };
const cursor = { definition: 'definition', value: 7, incremental: true };
const validators = { ...cursor, incremental: false, size: 3, readAt: NOW - MINUTE };
const clocks = { readAt: 5000, since: 4000, changedAt: null, sourceTime: null };
const caughtUp: JobState = { caughtUp: 'version', clocks, memory: cursor };

function checkpoint(pass = {}, rest: Partial<Checkpoint> = {}): Checkpoint {
  const saved = { ...identity, full: false, inherits: false, ...pass } as Checkpoint['pass'];
  return { state: 'parked', pass: saved, bookmark: {}, fence: 1, expiresAt: NOW, ...rest };
}

const decide = ({ task, ...rest }: Omit<Partial<Situation>, 'task'> & { task?: object }) =>
  decideStart({
    ...{ state: caughtUp, identity, target: {}, resumeWithin: 3 * DAY, now: NOW, ...rest },
    task: { full: false, force: false, continues: false, since: 4500, ...task },
  });

describe('an unfinished pass', () => {
  test.each([
    ['as it is', { checkpoint: checkpoint() }],
    [
      'by the retry of a full run',
      { checkpoint: checkpoint({ full: true }), task: { full: true, continues: true } },
    ],
    [
      'after a loss of rows that it gives again anyway',
      { checkpoint: checkpoint(), target: { loss: {} } },
    ],
  ])('goes on %s', (_, situation) => {
    expect(decide(situation)).toMatchObject({ resume: situation.checkpoint, whyAgain: undefined });
  });

  test.each([
    ['are different', { checkpoint: checkpoint({ definition: 'other' }) }],
    ["can't go on", { checkpoint: checkpoint({}, { bookmark: undefined }) }],
    ['this run is full', { checkpoint: checkpoint({ full: true }), task: { full: true } }],
    ['this run is full', { checkpoint: checkpoint(), task: { full: true, continues: true } }],
    ['resumeWithin (3d)', { checkpoint: checkpoint({}, { expiresAt: NOW - 1 }) }],
    ['has lost', { checkpoint: checkpoint({ inherits: true }), target: { loss: {} } }],
    ['staged rows are gone', { checkpoint: checkpoint(), target: { lostPass: true } }],
  ])('starts again: %s', (why, situation) => {
    const { resume, whyAgain } = decide(situation);
    expect([resume, whyAgain]).toEqual([undefined, expect.stringContaining(why)]);
  });
});

test('a cursor and `since` hold for the same job, and the earlier time counts', () => {
  expect(decide({})).toMatchObject({ memory: cursor, since: 4000, resetState: undefined });
  expect(decide({ task: { since: 3000 } }).since).toBe(3000);
  expect(decide({ state: { ...caughtUp, rereadSince: 100 } }).since).toBe(100);
});

test.each([
  ['an edit', { identity: { definition: 'edited', jobVersion: 'edited' } }],
  ['a full run', { task: { full: true } }],
  ['a full pass that goes on', { checkpoint: checkpoint({ full: true }) }],
  ['a loss', { target: { loss: {} } }],
])('neither holds in %s', (_, situation) => {
  expect(decide(situation)).toMatchObject({ memory: undefined, since: null });
});

test('a loss is news only to a job that had a shortcut', () => {
  const target = { loss: { warning: 'Rows are gone.' } };
  expect(decide({ target })).toMatchObject({
    warning: 'Rows are gone.',
    resetState: { clocks, memory: undefined, caughtUp: undefined },
  });
  expect(decide({ target, state: {} }).warning).toBeUndefined();
});

test.each([
  [true, {}],
  [false, { target: { size: 2 } }],
  [false, { target: { size: 3, held: true } }],
  [false, { checkpoint: checkpoint() }],
  [false, { now: NOW + DAY }],
  [false, { now: NOW - DAY }],
])('validators are offered (%s) with %j', (offered, situation) => {
  const { memory } = decide({ state: { memory: validators }, target: { size: 3 }, ...situation });
  expect(memory !== undefined).toBe(offered);
});

describe("a job's identity", () => {
  const JOB = `import { rate } from './rate';\nexport default { url: 'http://a.test', key: /a\\/b/, rate };`;
  const hashOf = (job: string, rate = 'export const rate = 1;') =>
    codeHash(join(temporaryFolder({ 'job.ts': job, 'rate.ts': rate }), 'job.ts'));

  test('is the same with comments and another layout, in its file and its helpers', () => {
    const commented = `// import './gone';\n${JOB.replace('key:', '\n  /* Why. */ key:')} // End.\n`;
    expect(hashOf(commented, '/** Euros. */\nexport const rate = 1;')).toBe(hashOf(JOB));
    const of = (transform: any) => identityOf({ source: csv('a'), transform } as any, '', {});
    expect(of(new Function('row', 'return row; // As it is.'))).toEqual(
      of(new Function('row', 'return   row;')),
    );
  });

  test('changes with its code, also in a text that looks like a comment', () => {
    const edits = [JOB, JOB.replace('a.test', 'b.test'), `${JOB} return 1`, `${JOB} return\n1`];
    const hashes = [...edits.map((job) => hashOf(job)), hashOf(JOB, 'export const rate = 2;')];
    expect(new Set(hashes).size).toBe(5);
  });

  // If this fails, every job would read its whole source again after an upgrade.
  test('is the same in every version of Freshet', () => {
    const source = sql('SELECT 1', { key: 'id', cursor: 'id' });
    expect(identityOf({ source, target: table('t', { key: 'id' }) }, 'code', {}).definition).toBe(
      '19f594c06ebf5188b53164d7d16b0f89c0490701d892383954b5da4d727d5f31',
    );
  });
});

test('a pass of format 1 goes on unless it wrote into a table', () => {
  const counts = { read: 2, inserted: 2, updated: 0, unchanged: 0, rejected: 0 };
  const bookmarkOf = (pass: object) =>
    upgradeSaved('checkpoint', JSON.stringify({ counts, misfits: 0, position: 2, ...pass }))
      .bookmark;
  expect(bookmarkOf({ insertedByPart: [], accepted: 2 })).toEqual({ position: 2 });
  expect(bookmarkOf({ insertedByPart: [[null, 2]] })).toBeUndefined();
});
