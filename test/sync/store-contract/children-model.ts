// Random runs with a child table against a plain model: whatever the mode, the repeated and rejected
// parents, the lists, the refusals and the point of interruption, both tables are of one release.
import fc from 'fast-check';
import type { TableMode } from '../../../src/job/targets/table';
import { family } from './family';
import { breaking, type NewDatabase } from './harness';

/** `v` by id, and `w` by `id.no`. */
type Tables = { items: Map<number, string>; programs: Map<string, string> };

// '' is rejected, and 'bad' is refused by the application's tables.
const program = fc.record({
  no: fc.constantFrom(1, 2, 3, 1, 2, 3, null),
  w: fc.constantFrom('x', 'x', 'y', 'y', '', 'bad'),
});
const row = fc.record({
  id: fc.nat(5),
  v: fc.constantFrom('a', 'a', 'a', 'b', '', 'bad'),
  programs: fc.option(fc.array(program, { maxLength: 4 }), { nil: undefined }),
});
const passes = fc.record({
  mode: fc.constantFrom<TableMode>('mirror', 'mirror', 'upsert'),
  rows: fc.array(row, { maxLength: 8, size: 'max' }),
  chunkSize: fc.integer({ min: 1, max: 4 }),
  interruption: fc.option(fc.oneof(fc.nat(4), fc.constantFrom('PLANNING', 'PUBLISHING'))),
  undone: fc.constantFrom(false, false, true),
});
type Pass = typeof passes extends fc.Arbitrary<infer Value> ? Value : never;

function expected(before: Tables, { mode, rows }: Pass, refused: string | null): Tables {
  const [items, programs] = [new Map(before.items), new Map(before.programs)];
  const removeChildren = (id: number, kept: unknown[] = []) =>
    [1, 2, 3].forEach((no) => kept.includes(no) || programs.delete(`${id}.${no}`));
  const taken = rows.filter(({ v }) => v !== '');
  const winners = new Map(
    (mode === 'mirror' ? taken.toReversed() : taken).map((one) => [one.id, one]),
  );
  for (const { id, v, programs: list } of winners.values()) {
    if (v === refused) continue;
    items.set(id, v);
    if (!list) continue;
    const numbers = list.map(({ no }) => no);
    if (!numbers.includes(null)) removeChildren(id, numbers);
    const valid = list.filter(({ no, w }) => no !== null && w !== '').toReversed();
    for (const [no, w] of new Map(valid.map(({ no, w }) => [no, w])))
      if (w !== refused) programs.set(`${id}.${no}`, w);
  }
  for (const id of mode === 'mirror' ? before.items.keys() : []) {
    if (rows.some((one) => one.id === id)) continue;
    items.delete(id);
    removeChildren(id);
  }
  return { items, programs };
}

export function childrenModelContract(db: NewDatabase) {
  const columns = { id: { type: 'integer' }, v: { required: true } } as const;

  test.each([
    ["Freshet's tables", undefined],
    ['a foreign key', 'REFERENCES items (id)'],
    ['a foreign key that cascades', 'REFERENCES items (id) ON DELETE CASCADE'],
  ])(
    'with %s, parents and children are of one release',
    async (_, reference) => {
      const store = await family(db, { columns, audit: 'off' });
      if (reference) await store.createOwn(reference, "CHECK (w <> 'bad')");
      const found = async (): Promise<Tables> => ({
        items: new Map((await store.rows()) as [number, string][]),
        programs: new Map(
          (await store.programs()).map((text) => text.split('=') as [string, string]),
        ),
      });
      // Each pass starts with a row that shows the list and its columns.
      const first = { id: 9, v: 'a', programs: [{ no: 1, w: 'x' }] };
      let before: Tables = { items: new Map(), programs: new Map() };
      const met = new Set<string>();

      const check = fc.asyncProperty(passes, async (given) => {
        const pass = { ...given, rows: [first, ...given.rows] };
        const { mode, rows, chunkSize, interruption } = pass;
        const extra = { maxRejectedRatio: 1 };
        const stop = new AbortController();
        const breakAt = typeof interruption === 'number' ? interruption : Infinity;
        let outcome = await store.sync(
          breaking(rows, chunkSize, breakAt),
          { mode },
          {
            ...{ ...extra, signal: stop.signal },
            onProgress: ({ step }) => step === interruption && stop.abort(),
          },
        );
        if (!['SUCCESS', 'PARTIAL'].includes(outcome.status)) {
          met.add('interrupted');
          expect(await found()).toEqual(before);
          outcome = await store.sync(breaking(rows, chunkSize), { mode }, extra);
        }
        expect(outcome).toMatchObject({ status: expect.stringMatching(/SUCCESS|PARTIAL/) });
        const after = expected(before, pass, reference ? 'bad' : null);
        expect(await found()).toEqual(after);

        const counts = { inserted: 0, updated: 0, deleted: 0 };
        for (const name of ['items', 'programs'] as const) {
          const [old, now] = [before[name], after[name]] as Map<unknown, string>[] as [
            Map<unknown, string>,
            Map<unknown, string>,
          ];
          for (const key of new Set([...old.keys(), ...now.keys()]))
            if (old.get(key) !== now.get(key))
              counts[!old.has(key) ? 'inserted' : now.has(key) ? 'updated' : 'deleted']++;
        }
        expect(outcome.counts).toMatchObject(counts);
        const isFirstLoad = !reference && before.items.size === 0;
        if (outcome.changed && !isFirstLoad) {
          const replayed = new Map(before.programs);
          for (const { key, after: now } of await store.changesOf(outcome)) {
            if (now) replayed.set(`${key.item_id}.${key.no}`, now.w as string);
            else expect(replayed.delete(`${key.item_id}.${key.no}`)).toBe(true);
          }
          expect(replayed).toEqual(after.programs);
          if (pass.undone) {
            met.add('undone');
            expect(await store.act('undo', outcome, { mode })).toMatchObject({ status: 'SUCCESS' });
            return expect(await found()).toEqual(before);
          }
        }
        before = after;
      });
      const numRuns = Number(process.env.FRESHET_TEST_RUNS ?? 15);
      await fc.assert(check, { seed: 1, numRuns, endOnFailure: true });
      expect(met).toEqual(new Set(['interrupted', 'undone']));
      expect(await store.workTables()).toEqual([]);
    },
    120_000,
  );
}
