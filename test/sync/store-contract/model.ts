// Random runs against a plain model: whatever the mode, the chunks, the repeated keys, the rejected
// rows, the parts and the point of interruption, the table is the old release or the new one.
import fc from 'fast-check';
import type { TableMode } from '../../../src/job/targets/table';
import { bench, type NewDatabase, type Script } from './harness';

type Table = Map<number, string>;
interface Given {
  id: number;
  /** '' is rejected, since the column is required. */
  v: string;
}

const COLUMNS = { id: { type: 'integer' }, v: { required: true } } as const;
const PARTS = ['even', 'odd'];
const partOf = (id: number) => PARTS[id % 2]!;

const row = fc.record({ id: fc.nat(9), v: fc.constantFrom('a', 'A', 'b', 'b', '') });
const passes = fc.record({
  mode: fc.constantFrom<TableMode>('mirror', 'mirror', 'upsert', 'update'),
  rows: fc.array(row, { maxLength: 16, size: 'max' }),
  chunkSize: fc.integer({ min: 1, max: 6 }),
  brokenPart: fc.constantFrom(undefined, undefined, 'even'),
  interruptions: fc.array(
    fc.oneof(fc.nat(4), fc.constantFrom('PLANNING', 'AUDITING', 'PUBLISHING')),
    { maxLength: 2 },
  ),
});
type Pass = typeof passes extends fc.Arbitrary<infer Value> ? Value : never;

function expected(before: Table, { mode, rows, brokenPart }: Pass) {
  const taken = rows.filter(({ id, v }) => v !== '' && partOf(id) !== brokenPart);
  const winners: Table = new Map(
    (mode === 'mirror' ? taken.toReversed() : taken).map(({ id, v }) => [id, v]),
  );
  const after = new Map(before);
  for (const [id, v] of winners) if (mode !== 'update' || before.has(id)) after.set(id, v);
  return { after, duplicates: taken.length - winners.size };
}

function source({ rows, chunkSize, brokenPart }: Pass, inParts: boolean, breakAt: unknown): Script {
  const groups = inParts
    ? PARTS.map((part) => rows.filter(({ id }) => partOf(id) === part))
    : [rows];
  const batches = groups.flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / chunkSize) }, (_, at) =>
      group.slice(at * chunkSize, (at + 1) * chunkSize),
    ),
  );
  return ({ position }) => ({
    resumed: position !== undefined,
    batches: (async function* () {
      for (let at = Number(position ?? 0); at < batches.length; at++) {
        if (at === breakAt) throw new Error('The line dropped');
        const some: Given[] = [...batches[at]!];
        yield {
          rows: some,
          places: { prefix: 'row ', first: 1 },
          position: at + 1,
          part: inParts ? partOf(some[0]!.id) : undefined,
        };
      }
      const parts = PARTS.map((name) => ({
        name,
        incomplete: name === brokenPart ? 'It broke.' : undefined,
      }));
      return inParts ? { parts } : {};
    })(),
  });
}

export function modelContract(db: NewDatabase) {
  test.each([false, true])(
    'the table is always the old release or the new one (in parts: %s)',
    async (inParts) => {
      const { sync, rows } = await bench(db, {
        columns: COLUMNS,
        maxShrink: 1,
        publish: 'whole',
        audit: 'off',
      });
      const stored = async () => new Map((await rows()) as [number, string][]);
      await sync([]);
      // The rows whose part a mirror has noted. While a part is broken, no others are deleted.
      const noted = new Set<number>();

      const check = fc.asyncProperty(passes, async (given) => {
        const pass = { ...given, brokenPart: inParts ? given.brokenPart : undefined };
        const { mode, brokenPart } = pass;
        const before = await stored();
        const { after, duplicates } = expected(before, pass);
        for (const id of mode === 'mirror' ? before.keys() : []) {
          const isSafe = brokenPart !== undefined && (partOf(id) === brokenPart || !noted.has(id));
          if (!isSafe && !pass.rows.some((row) => row.id === id)) after.delete(id);
        }

        let outcome;
        for (const point of [...pass.interruptions, undefined]) {
          const stop = new AbortController();
          const onProgress = ({ step }: any) => step === point && stop.abort('Stopped');
          outcome = await sync(
            source(pass, inParts, point),
            { mode, duplicates: mode === 'mirror' ? 'first' : 'last' },
            { signal: stop.signal, onProgress, maxRejectedRatio: 1 },
          );
          if (!/line dropped|Stopped/.test(outcome.reason ?? '')) break;
          expect([await stored(), outcome.changed]).toEqual([before, false]);
        }
        expect(await stored()).toEqual(after);
        const count = (table: Table, test: (id: number) => boolean) =>
          [...table.keys()].filter(test).length;
        expect(outcome!.counts).toMatchObject({
          read: pass.rows.length,
          rejected: pass.rows.filter(({ v }) => v === '').length,
          duplicates,
          inserted: count(after, (id) => !before.has(id)),
          updated: count(after, (id) => before.has(id) && before.get(id) !== after.get(id)),
          deleted: count(before, (id) => !after.has(id)),
        });
        for (const id of noted) if (!after.has(id)) noted.delete(id);
        for (const { id, v } of pass.rows)
          if (mode === 'mirror' && v !== '' && partOf(id) !== brokenPart) noted.add(id);
      });
      await fc.assert(check, { seed: 1, numRuns: 30, endOnFailure: true });
    },
  );
}
