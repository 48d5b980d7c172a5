// What the audit asks of the table itself. The rules are tested in memory, in test/audit.
import type { Column } from '../../../src/job/targets/column';
import { table } from '../../../src/job/targets/table';
import type { Finding } from '../../../src/protocol/release';
import { bench, range, type NewDatabase } from './harness';

const dayAt = (at: number) => new Date(Date.UTC(2025, 0, at)).toISOString().slice(0, 10);
const found = ({ findings = [] }: { findings?: Finding[] }) =>
  findings.map(({ kind, column, rows }) => `${kind} ${column} ${rows}`);

export function auditingContract(db: NewDatabase) {
  const monthFirst = (day: string) => `${day.slice(5).replace('-', '/')}/${day.slice(0, 4)}`;
  test.each<[string[], Column, (day: string) => string]>([
    [['site', 'day'], { type: 'timestamp' }, (day) => `${day}T06:00:00Z`],
    [['day', 'site'], { type: 'date' }, String],
    [['day', 'site'], {}, monthFirst],
    [['day'], {}, String],
  ])(
    'a series keyed by %j as %j holds a new row, notes a gap and an old file',
    async (key, day, spell) => {
      const sites = key.length > 1 ? [10, 5000] : [10];
      const days = (count: number) =>
        range(1, count).flatMap(({ id }) =>
          sites.map((site) => ({
            ...{ site: `site ${site}`, day: spell(dayAt(id)) },
            flow: id === 41 && site === 10 ? 100_041 : 20 * site + id,
          })),
        );
      const columns = { site: {}, day, flow: { type: 'integer' } } as const;
      const { sync } = await bench(db, { mode: 'mirror', key, columns, scope: { feed: 'a' } });
      await sync(days(40));
      expect(found(await sync(days(38)))).toEqual([`REWOUND day ${2 * sites.length}`]);
      const slipped = await sync(days(80));
      expect(slipped).toMatchObject({
        ...{ status: 'PARTIAL', counts: { held: 1, inserted: 40 * sites.length - 1 } },
        findings: [{ kind: 'STRAYED', examples: [{ before: '240', after: '100041' }] }],
      });
      const skipping = days(82).filter((row) => row.day !== spell(dayAt(81)));
      expect(found(await sync(skipping))).toEqual(['STRAYED flow 1', `GAP day ${sites.length}`]);
    },
  );

  test('the rows of a lost city stay, and a group has its own clock', async () => {
    const rows = range(1, 300).map(({ id }) => ({ id, v: `City ${id % 20}`, open: id % 2 === 0 }));
    const columns = { id: { type: 'integer' }, v: {}, open: { type: 'boolean' } } as const;
    const { sync, act, ids } = await bench(db, { mode: 'mirror', columns, groupBy: ['open'] });
    await sync(rows, {}, { task: { now: 1000 } });
    const left = rows.filter(({ id, v }) => v !== 'City 3' && id !== 5);
    const lost = await sync(left, {}, { task: { now: 2000 } });
    expect([found(lost), lost.status]).toEqual([['VANISHED v 15'], 'PARTIAL']);
    expect(await ids()).toHaveLength(299);
    expect(lost.data!.groups).toEqual([
      { column: 'open', value: 'false', changedAt: 2000, stalled: false },
      { column: 'open', value: 'true', changedAt: 1000, stalled: false },
    ]);
    await act('approve', lost);
    expect(found(await sync(left.filter(({ v }) => v !== 'City 4')))).toEqual([]);
  });

  test("a new column is said once, and a child's stray holds its parent", async () => {
    const columns = { no: { type: 'integer' }, lat: { type: 'number' } } as const;
    const children = { stops: table('stops', { key: 'no', columns }) };
    const { sync } = await bench(db, { children });
    const lines = (more: object, lat: number) =>
      range(1, 30).map((row) => ({
        ...{ ...row, unwanted: 1, ...more },
        stops: [{ no: 1, lat: row.id === 7 ? lat : 37 + row.id / 100, ...more }],
      }));
    expect(found(await sync(lines({}, 37.07)))).toEqual([]);
    const gained = await sync(lines({ fare: 2 }, 37.07));
    expect(gained).toMatchObject({
      status: 'SUCCESS',
      findings: [
        { kind: 'NEW_COLUMN', column: 'fare' },
        { table: 'stops', column: 'fare' },
      ],
    });
    expect(found(await sync(lines({ fare: 2 }, 37.07)))).toEqual([]);
    expect(await sync(lines({}, 127).map((line) => ({ ...line, v: 'b' })))).toMatchObject({
      ...{ status: 'PARTIAL', counts: { updated: 29 } },
      findings: [{ kind: 'STRAYED', table: 'stops', column: 'lat' }],
    });
  });
}
