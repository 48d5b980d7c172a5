import fc from 'fast-check';
import type { NewDatabase } from '../sync/store-contract/harness';
import { charges, minute } from './harness';

interface Event {
  id: string;
  minute: number;
  n: number;
  s: string;
  v: number | null;
}

interface Rule {
  active: string[];
  ignore: string[];
  maxDuration: number;
  maxGap: number;
}

const TAKES = ['first', 'last', 'min', 'max', 'sum', 'delta'] as const;
const order = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

/** The plain way: drop repeats, sort everything, and read the sessions off the list. */
function sortAndWalk(all: Event[], rule: Rule) {
  const greatestLast = all.toSorted((a, b) => (a.v ?? -1) - (b.v ?? -1));
  const distinct = new Map(greatestLast.map((e) => [`${e.id}|${e.minute}|${e.n}|${e.s}`, e]));
  const sorted = [...distinct.values()]
    .filter(({ s }) => !rule.ignore.includes(s))
    .sort((a, b) => order(a.id, b.id) || a.minute - b.minute || a.n - b.n || order(a.s, b.s));
  const isActive = (e: Event) => rule.active.includes(e.s);

  return [...new Set(sorted.map(({ id }) => id))].flatMap((id) => {
    const own = sorted.filter((e) => e.id === id);
    return own.flatMap((start, at) => {
      if (!isActive(start) || (at > 0 && isActive(own[at - 1]!))) return [];
      const endsAt = own.findIndex((e, place) => place > at && !isActive(e));
      const end = own[endsAt];
      const inside = own.slice(at, end ? endsAt + 1 : undefined);
      const values = inside.flatMap(({ v }) => v ?? []);
      const tags = {
        gap: inside.some((e, n) => n > 0 && e.minute - inside[n - 1]!.minute > rule.maxGap),
        interrupted: end && end.s !== 'off',
        start_unknown: at === 0,
        too_long: end && end.minute - start.minute > rule.maxDuration,
      };
      const some = (value: number | undefined) => (values.length > 0 ? value : null);
      return {
        id,
        started_at: minute(start.minute),
        ended_at: end ? minute(end.minute) : null,
        duration_seconds: end ? (end.minute - start.minute) * 60 : null,
        end_state: end?.s ?? null,
        events: inside.length,
        tags: Object.entries(tags).flatMap(([tag, holds]) => (holds ? tag : [])),
        first: some(values[0]),
        last: some(values.at(-1)),
        min: some(Math.min(...values)),
        max: some(Math.max(...values)),
        sum: some(values.reduce((sum, v) => sum + v, 0)),
        delta: some(values.at(-1)! - values[0]!),
      };
    });
  });
}

const rules = fc.record({
  active: fc.constantFrom(['on'], ['on', 'boost']),
  ignore: fc.constantFrom([], ['unknown']),
  maxDuration: fc.constantFrom(2, 40),
  maxGap: fc.constantFrom(1, 6),
});

// Keys get several blocks. Short spans give ties, and lopsided states sessions that cross blocks.
const streams = fc
  .record({
    ids: fc.constantFrom(['a'], ['a', 'A', 'a ']),
    span: fc.constantFrom(4, 60, 2000),
    usual: fc.constantFrom('on', 'on', 'off', 'unknown'),
    weight: fc.constantFrom(0, 5, 150),
  })
  .chain(({ ids, span, usual, weight }) => {
    const event = fc.record({
      id: fc.constantFrom(...ids),
      minute: fc.nat(span),
      n: fc.nat(3),
      s: fc.constantFrom('on', 'off', 'boost', 'fault', 'unknown', ...Array(weight).fill(usual)),
      v: fc.option(fc.nat(50)),
    });
    return fc.array(fc.noBias(event), { minLength: 1, maxLength: 500, size: 'max' });
  });

const runs = fc.record({
  rule: rules,
  chunkSize: fc.constantFrom(7, 40, 1000),
  /** The share of its events after which the source breaks off, before it is read again whole. */
  breaksAt: fc.option(fc.constantFrom(0.3, 0.8), { freq: 2 }),
});

export function anyOrder(newDatabase: NewDatabase, numRuns: number) {
  test('any order, repeats, chunks, restarts and changes of rule give what a sort and walk gives', async () => {
    const arrivals = fc.constantFrom(0, 1, -1);
    const plans = fc.array(runs, { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(streams, arrivals, plans, async (given, direction, plan) => {
      const { feed, rows, sql } = await charges(newDatabase, {
        sequence: 'n',
        carry: Object.fromEntries(
          TAKES.map((take) => [take, { from: 'v', type: 'integer', take }]),
        ),
      });
      const all = given.toSorted((a, b) => direction * (a.minute - b.minute));
      const share = Math.ceil(all.length / plan.length);
      let net = 0;

      for (const [index, { rule, chunkSize, breaksAt }] of plan.entries()) {
        const sofar = all.slice(0, (index + 1) * share);
        const part = sofar.slice(Math.max(0, index * share - 20));
        const source = part.map((event) => ({ ...event, at: minute(event.minute) }));
        const options = { ...rule, maxDuration: `${rule.maxDuration}m`, maxGap: `${rule.maxGap}m` };
        function* breaking() {
          yield* source.slice(0, source.length * breaksAt!);
          throw new Error('Gone.');
        }
        const broken = breaksAt && (await feed([], options, { chunkSize, source: breaking }));
        const { status, counts, statistics } = await feed(source, options, { chunkSize });
        for (const run of broken ? [broken.counts, counts] : [counts]) {
          net += run.inserted - run.deleted;
        }

        const expected = sortAndWalk(sofar, rule);
        const untagged = expected.filter(({ tags, ended_at }) => ended_at && tags.length === 0);
        const tags = expected.flatMap((session) => (session.tags.length ? session.tags : [null]));
        expect(status).toBe('SUCCESS');
        expect(await rows()).toEqual(expected);
        expect([net, statistics!.rowCount]).toEqual([expected.length, expected.length]);
        expect(statistics!.details).toMatchObject({
          open: expected.filter(({ ended_at }) => !ended_at).length,
          untagged: untagged.length,
          untaggedSeconds: untagged.reduce((sum, s) => sum + s.duration_seconds!, 0),
        });
        const grouped = statistics!.groups.tags!.flatMap((g) => Array(g.count).fill(g.value));
        expect(grouped.sort()).toEqual(tags.sort());
      }
      await sql('DROP TABLE charges');
      await sql('DROP TABLE freshet_events_charges');
    });
    await fc.assert(property, { seed: 6, numRuns, endOnFailure: true });
  }, 300_000);
}
