import { DAY } from '../../../src/job/duration';
import {
  bench,
  COLUMNS,
  following,
  range,
  scripted,
  type NewDatabase,
  type Script,
} from './harness';
import { blanked, named } from './holding';

/** A cursor, `since` and validators count only while the table bears them out. */
export function trustContract(db: NewDatabase) {
  const as = (name: string) => ({ task: { job: { name, path: '/jobs/job.ts' } } });
  const tagged =
    (rows: any[], etag = 'etag'): Script =>
    (request) => ({
      ...scripted([{ rows }], { memory: etag })(request),
      notModified: request.memory === etag,
    });

  test.each(['DELETE FROM items WHERE id > 1', 'DROP TABLE items'])(
    'after %s, every job on the table reads everything again',
    async (loss) => {
      const { sync, sql, ids } = await bench(db);
      const [first, second] = [named(1, 30), named(31, 40)];
      await sync(following(first), {}, as('first'));
      await sync(following(second), {}, as('second'));
      expect((await sync(following(first), {}, as('first'))).counts.read).toBe(0);
      await sql(loss);
      expect((await sync(following(first), {}, as('first'))).reason).toContain('read again');
      expect((await sync(following(second), {}, as('second'))).reason).toContain('read again');
      expect(await ids()).toHaveLength(40);
      expect((await sync(following(second), {}, as('second'))).counts.read).toBe(0);
    },
  );

  test('with `reconcile: false` the application may delete rows', async () => {
    const { sync, sql } = await bench(db, { reconcile: false });
    await sync(following(range(1, 30)));
    await sql('DELETE FROM items');
    expect(await sync(following(range(1, 30)))).toMatchObject({ counts: { read: 0 }, data: {} });
  });

  test('`since` is the earlier of what the two stores say, and never in the future', async () => {
    const { sync } = await bench(db);
    let given: unknown;
    const source = ({ since }: any) => ((given = since?.getTime()), range(1, 1));
    const sinceAt = async (now: number, since: number) => (
      await sync([], {}, { source, task: { now, since } }),
      given
    );
    await sinceAt(1000, 1);
    expect(await sinceAt(9000, 5000)).toBe(1000);
    expect(await sinceAt(30 * DAY, 5000)).toBe(5000);
    expect(await sinceAt(10_000, 30 * DAY)).toBeUndefined();
  });

  test('"not modified" is believed for a day, and not for a table that lost a column', async () => {
    const columns = { ...COLUMNS, w: {} };
    const { sync, sql } = await bench(db, { columns });
    const rows = [{ id: 1, v: 'a', w: 'b' }];
    const readAt = async (now: number) =>
      (await sync(tagged(rows), {}, { task: { now } })).counts.read;
    expect([await readAt(0), await readAt(DAY - 1), await readAt(DAY)]).toEqual([1, 0, 1]);
    await sql('ALTER TABLE items DROP COLUMN w');
    expect([await readAt(DAY), await sql('SELECT w FROM items')]).toEqual([1, [['b']]]);
  });

  test('while a release is held, no 304 makes the job fresh', async () => {
    const { sync } = await bench(db);
    await sync(tagged(named(1, 20)));
    for (let again = 0; again < 2; again++) {
      expect((await sync(tagged(blanked(1, 20), 'wrong'))).status).toBe('INCOMPLETE');
    }
  });
}
