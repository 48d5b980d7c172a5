// Two databases get the same random story. One job may pass over what it knows, and the other always
// runs with `full`. After each step their outcomes, tables and journals must be the same.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { journalOf } from '../../../src/data/journal/registry';
import { csv, type FileSource } from '../../../src/job/sources/file';
import { table, type TableOptions } from '../../../src/job/targets/table';
import { QuotaError } from '../../../src/requests/errors';
import { PassedOver } from '../../../src/sync/release/fingerprints/passed-over';
import * as proof from '../../../src/sync/release/fingerprints/proof';
import { temporaryFolder } from '../../support/files';
import { bench, NUMBERED, scripted, type NewDatabase, type Script } from './harness';

/** Enough for a job to keep fingerprints. A story touches only the first few. */
const ROWS = 1050;
const BATCH = 400;
const COLUMNS = {
  id: { type: 'integer' },
  v: { required: true },
  n: { type: 'number' },
  day: { type: 'date' },
} as const;
const BASE = { columns: COLUMNS, mode: 'mirror', timeColumn: 'day' } as const;
const PARTS = ['north', 'south'];

const JOBS: Partial<TableOptions>[] = [
  {},
  { mode: 'upsert' },
  { duplicates: 'last' },
  { columns: { ...COLUMNS, v: { nulls: ['b'] } } },
  { missing: { set: { gone: true } } },
  { children: { tags: table('tags', { key: 'tag', columns: { tag: {} } }) } },
];

const rowOf = (id: number) => ({
  ...{ id, v: `a${id % 7}`, n: String(100 + (id % 9)) },
  ...{ day: id === 70 ? '2020-03-01' : `2020-01-${10 + (id % 11)}`, part: PARTS[id % 2]! },
  tags: id < 12 ? [{ tag: 'x' }] : [],
});
type Given = ReturnType<typeof rowOf>;

const id = fc.nat(11);
const change = fc.oneof(
  // An empty text is rejected, and the largest number is held. The marks make a reader guess.
  fc.record({ id, v: fc.constantFrom('a', 'b', 'b', '') }),
  fc.record({ id, n: fc.constantFrom('101', '102', '101.125', '101,5', '9999999') }),
  fc.record({ id, day: fc.constantFrom('2020-01-12', '2020-02-01') }),
  fc.record({ id, tags: fc.constant([{ tag: 'y' }]) }),
  fc.record({ id, part: fc.constantFrom(...PARTS) }),
);
const edit = fc.oneof(
  { weight: 4, arbitrary: fc.record({ set: change }) },
  { weight: 2, arbitrary: fc.record({ remove: id }) },
  { weight: 1, arbitrary: fc.record({ repeat: change, first: fc.boolean() }) },
  { weight: 1, arbitrary: fc.record({ reverse: fc.constant(true) }) },
);
const byHand = fc
  .tuple(id, fc.nat(3))
  .map(
    ([id, kind]) =>
      [
        `UPDATE items SET v = 'by hand' WHERE id = ${id + 20}`,
        `UPDATE items SET n = n + 0.0000000001 WHERE id = ${id}`,
        `DELETE FROM items WHERE id = ${id + 20}`,
        `UPDATE items SET id = id + 5000 WHERE id = ${id + 40}`,
      ][kind]!,
  );
const rarely = <T>(arbitrary: fc.Arbitrary<T>, once = 10) =>
  fc.oneof({ weight: once, arbitrary: fc.constant(undefined) }, arbitrary);
const steps = fc.record({
  edits: fc.array(edit, { maxLength: 4 }),
  byHand: rarely(byHand, 7),
  job: rarely(fc.nat(JOBS.length - 1), 12),
  trouble: rarely(fc.constantFrom('line', 'quota', 'PLANNING', 'PUBLISHING', 'part', 'short'), 6),
  action: rarely(fc.constantFrom('undo', 'approve', 'discard'), 6),
});
type Step = typeof steps extends fc.Arbitrary<infer Value> ? Value : never;

function edited(rows: Given[], edits: Step['edits']): Given[] {
  for (const edit of edits) {
    if ('reverse' in edit) rows = rows.toReversed();
    else if ('remove' in edit) rows = rows.filter(({ id }) => id !== edit.remove);
    else if ('repeat' in edit) {
      const row = { ...rowOf(edit.repeat.id), ...edit.repeat };
      rows = edit.first ? [row, ...rows] : [...rows, row];
    } else {
      const at = rows.findIndex(({ id }) => id === edit.set.id);
      const others = rows.filter(({ id }) => id !== edit.set.id);
      rows = others.toSpliced(Math.max(at, 0), 0, { ...rowOf(edit.set.id), ...edit.set });
    }
  }
  return rows;
}

function source(all: Given[], inParts: boolean, trouble?: Step['trouble']): Script {
  const rows = trouble === 'short' ? all.filter(({ id }) => id % 3 === 0) : all;
  const batches = (inParts ? PARTS : [undefined]).flatMap((part) => {
    const own = rows.filter((row) => !part || row.part === part);
    return Array.from({ length: Math.ceil(own.length / BATCH) }, (_, at) => ({
      ...{ part, places: NUMBERED },
      rows: own.slice(at * BATCH, (at + 1) * BATCH),
    }));
  });
  return ({ position }) => ({
    resumed: position !== undefined,
    batches: (async function* () {
      for (let at = Number(position ?? 0); at < batches.length; at++) {
        if (at === 2 && trouble === 'line') throw new Error('The line dropped');
        if (at === 2 && trouble === 'quota') throw new QuotaError('The quota is used up.');
        yield { ...batches[at]!, position: at + 1 };
      }
      const broken = trouble === 'part' ? 'north' : undefined;
      const parts = PARTS.map((name) => ({
        name,
        incomplete: name === broken ? 'It broke.' : undefined,
      }));
      return inParts ? { parts } : {};
    })(),
  });
}

/** Gives a way to run a job on both sides, which fails if they end differently. */
export async function twins(db: NewDatabase, base: Partial<TableOptions>) {
  const [short, long] = [await bench(db, base), await bench(db, base)];
  const contents = ({ withStore }: typeof short) =>
    withStore(async (store) => [
      await store.query('SELECT * FROM items ORDER BY id'),
      (await store.has('tags')) && (await store.query('SELECT * FROM tags ORDER BY 1, 2')),
      // An entry's id gives its order. The gaps between ids depend on where chunks end.
      (await store.query(`SELECT * FROM ${journalOf(store, 'items')} ORDER BY 1`)).map((entry) =>
        entry.slice(1),
      ),
    ]);
  let fence = 0;

  async function both(script: Script | FileSource, job = {}, more = {}, stopAt?: string) {
    const task = { runId: String(++fence), fence, now: Date.UTC(2024, 0, fence), ...more };
    const outcomes = [];
    for (const side of [short, long]) {
      const stop = new AbortController();
      const isFile = typeof script !== 'function';
      const { status, reason, counts, findings, rejectedRows, sourceTime, data } = await side.sync(
        isFile ? [] : script,
        job,
        {
          ...(isFile && { source: script, chunkSize: 100 }),
          ...{ task: { ...task, full: side === long }, signal: stop.signal },
          onProgress: ({ step }) => void (stopAt && step === stopAt && stop.abort('Stopped')),
        },
      );
      const held = data?.held && { ...data.held, version: undefined };
      outcomes.push({ status, reason, counts, findings, rejectedRows, sourceTime, held, data });
    }
    const [ours, theirs] = outcomes.map((outcome) => ({ ...outcome, data: undefined }));
    expect(ours).toEqual(theirs);
    const [kept, wanted] = [await contents(short), await contents(long)];
    // Comparing the text is much quicker, but tells less.
    if (JSON.stringify(kept) !== JSON.stringify(wanted)) expect(kept).toEqual(wanted);
    return outcomes[0]!.data;
  }
  return {
    both,
    edit: (statement: string) => Promise.all([short.sql(statement), long.sql(statement)]),
  };
}

async function tell(db: NewDatabase, story: Step[], inParts: boolean): Promise<void> {
  const { both, edit } = await twins(db, BASE);
  let rows = Array.from({ length: ROWS }, (_, id) => rowOf(id));
  let job = JOBS[0]!;

  await both(source(rows, inParts));
  for (const { edits, byHand, trouble, ...step } of story) {
    rows = edited(rows, edits);
    // A job with children takes the long way, so it is soon edited again.
    job = JOBS[step.job!] ?? (job.children ? JOBS[0]! : job);
    if (byHand) await edit(byHand);
    let data = await both(source(rows, inParts, trouble), job, {}, trouble);
    if (trouble && trouble !== 'part' && trouble !== 'short')
      data = await both(source(rows, inParts), job, { continues: trouble === 'quota' });
    // A release that stayed held would keep every later pass on the long way.
    const isHeld = data?.held?.findings.some(({ holds }) => holds === 'release');
    const action = step.action ?? (isHeld && trouble !== 'short' ? 'approve' : undefined);
    const run =
      action === 'undo'
        ? data?.releases.findLast(({ publication }) => publication === 'PUBLISHED')?.run
        : data?.held?.run;
    if (action && run) await both(scripted([]), job, { action: { type: action, run } });
  }
}

/** Seeds from the environment tell other stories than the usual ones. */
export const SEED = Number(process.env.FRESHET_TEST_SEED ?? 1);

export function shortWayContract(db: NewDatabase, kindsOfSource = [false, true]) {
  afterEach(() => jest.restoreAllMocks());

  test.each(kindsOfSource)('it ends as a full pass does (in parts: %s)', async (inParts) => {
    const shortPasses = jest.spyOn(PassedOver.prototype, 'settle');
    const story = fc.sample(steps, { seed: SEED + Number(inParts), numRuns: 24, unbiased: true });
    story[story.length >> 1]!.job = JOBS.findIndex(({ children }) => children);
    await tell(db, story, inParts);
    expect(shortPasses.mock.calls.length).toBeGreaterThan(story.length / 3);
  });

  test('a large table is checked while its file is read, which starts again after an edit by hand', async () => {
    const { sync, sql } = await bench(db, { mode: 'mirror' });
    const path = join(temporaryFolder(), 'items.csv');
    const lines = Array.from({ length: 56_000 }, (_, id) => `${id},a`);
    writeFileSync(path, `id,v\n${lines.join('\n')}\n`);
    const run = () => sync([], {}, { source: csv(path) });
    await run();

    const ownScans = jest.spyOn(proof, 'checksumOf');
    const shortPasses = jest.spyOn(PassedOver.prototype, 'settle');
    expect((await run()).counts).toMatchObject({ read: 56_000, unchanged: 56_000 });
    expect([shortPasses.mock.calls.length, ownScans.mock.calls.length]).toEqual([1, 0]);

    await sql("UPDATE items SET v = 'by hand' WHERE id = 30000");
    // Without a second connection, the answer comes only once the whole file has been passed over.
    jest.spyOn(proof, 'checksumAside').mockResolvedValueOnce(undefined);
    const { counts, log } = await run();
    expect(counts).toMatchObject({ read: 56_000, updated: 1, unchanged: 55_999 });
    expect(log).toContainEqual(expect.stringContaining('edited since the last run'));
    expect(await sql('SELECT v FROM items WHERE id = 30000')).toEqual([['a']]);
  });

  test('without its proof of the table, it would miss an edit by hand', async () => {
    const story = [{ edits: [], byHand: "UPDATE items SET v = 'by hand' WHERE id = 1" } as never];
    await tell(db, story, false);
    jest.spyOn(proof, 'checksumOf').mockResolvedValue({ sum: 0n, rows: ROWS });
    jest.spyOn(proof, 'checksumOfChanged').mockResolvedValue(proof.NO_ROWS);
    await expect(tell(db, story, false)).rejects.toThrow(/"updated": 1/);
  });
}
