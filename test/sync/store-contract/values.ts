import { json, sql as sqlSource, table, type TableOptions } from '../../../src';
import { describeTable } from '../../../src/job/targets/describe';
import { join } from 'node:path';
import { tableRows } from '../../../src/reading/rows';
import { temporaryFolder } from '../../support/files';
import { bench, type NewDatabase } from './harness';

const MONEY = '90071992547409.93';
const EVERY_BYTE = Buffer.from([...Array(256).keys()]);
const UUID = 'a0eebc999c0b4ef8bb6d6bb9bd380aff';

/** `bench`, with the table as `rows` shows it. `definition` makes it the user's own. */
export async function typedBench(
  newDatabase: NewDatabase,
  columns: TableOptions['columns'],
  definition?: (kind: string) => string,
) {
  const made = await bench(newDatabase, { columns, mode: 'mirror', maxShrink: 1 });
  const kind = await made.withStore(async (store) => store.kind);
  if (definition) await made.sql(`CREATE TABLE items (${definition(kind)})`);
  const tables = [describeTable(table('items', { key: 'id', columns }))];
  const shown = (where = {}) =>
    made.withStore(async (store) => {
      const all: any[] = [];
      for (let after: string | undefined; ;) {
        const page = await tableRows(store, tables, { where, first: 2, after });
        all.push(...page.rows);
        if (!page.hasNextPage) return all;
        after = page.endCursor!;
      }
    });
  return { ...made, kind, shown };
}

const bytesType = (kind: string) => (kind === 'postgres' ? 'BYTEA' : 'BLOB');
const uuidType = (kind: string) => (kind === 'mysql' ? 'BINARY(16)' : bytesType(kind));

export function valuesContract(newDatabase: NewDatabase) {
  test.each([
    ['decimal', ['-0.5', MONEY, '90071992547409.94', `${'9'.repeat(35)}.${'1'.repeat(30)}`]],
    ['bytes', ['00', '0000', '5c4e', EVERY_BYTE.toString('hex')]],
  ] as const)(
    '%s is exact in a key and beside it, through a change and its undo',
    async (type, values) => {
      const { sync, act, shown } = await typedBench(newDatabase, { id: { type }, v: { type } });
      const rows = values.map((id) => ({ id, v: id }));
      const sorted = async () =>
        (await shown()).sort(
          (a, b) => values.indexOf(a.id as never) - values.indexOf(b.id as never),
        );
      await sync(rows);
      expect(await sorted()).toEqual(rows);
      expect((await sync(rows)).counts).toMatchObject({ unchanged: 4 });
      expect(await shown({ v: values[1] })).toEqual([rows[1]]);

      const changed = await sync([
        rows[0],
        { id: values[1], v: values[2] },
        { id: values[2], v: null },
      ]);
      expect(changed.counts).toMatchObject({ unchanged: 1, updated: 2, deleted: 1 });
      expect((await act('undo', changed)).status).toBe('SUCCESS');
      expect(await sorted()).toEqual(rows);
    },
  );

  test('the user’s NUMERIC takes every digit by default, or rejects the row', async () => {
    const { sync, shown, kind } = await typedBench(
      newDatabase,
      { id: {}, v: {} },
      () => 'id INT PRIMARY KEY, v NUMERIC(20, 2)',
    );
    // The last is the double 19.99, as many servers print it.
    const text = `[{"id":1,"v":${MONEY}}, {"id":2,"v":90071992547409.91}, {"id":3,"v":19.989999999999998}]`;
    const source = json(join(temporaryFolder({ 'a.json': text }), 'a.json'));
    await sync([], {}, { source, maxRejectedRatio: 1 });
    // SQLite keeps such a column as doubles.
    const long = kind === 'sqlite' ? [] : [MONEY, '90071992547409.91'];
    expect((await shown()).map(({ v }) => v)).toEqual([...long, 19.99]);
    const { counts } = await sync([], {}, { source, maxRejectedRatio: 1 });
    expect(counts).toMatchObject({ unchanged: long.length + 1, rejected: 2 - long.length });
    expect(await shown({ v: 19.99 })).toEqual([{ id: 3, v: 19.99 }]);
  });

  test('bytes from `sql` reach the user’s columns as bytes, an empty value too', async () => {
    const columns = (kind: string) =>
      `id ${uuidType(kind)} PRIMARY KEY, v ${bytesType(kind)} NOT NULL`;
    const { sync, sql, shown, kind } = await typedBench(newDatabase, { id: {}, v: {} }, columns);
    const bytes = (hex: string) => (kind === 'postgres' ? `'\\x${hex}'` : `X'${hex}'`);
    const rows = [
      { id: '00'.repeat(16), v: '' },
      { id: UUID, v: EVERY_BYTE.toString('hex') },
    ];
    await sql(`CREATE TABLE origin (${columns(kind)})`);
    await sql(
      `INSERT INTO origin VALUES ${rows.map(({ id, v }) => `(${bytes(id)}, ${bytes(v)})`)}`,
    );
    const source = sqlSource('SELECT * FROM origin', { key: 'id' });
    await sync([], {}, { source });
    expect(
      await sql('SELECT 1 FROM items i JOIN origin o ON o.id = i.id AND o.v = i.v'),
    ).toHaveLength(2);
    expect((await sync([], {}, { source })).counts).toMatchObject({ unchanged: 2 });
    expect(await shown()).toEqual(rows);
  });

  test('a job may still declare `number` for a NUMERIC, and `text` for bytes', async () => {
    const { sync, sql, shown, kind } = await typedBench(
      newDatabase,
      { id: { type: 'number' }, v: { type: 'text' } },
      (kind) => `id NUMERIC(9, 2) PRIMARY KEY, v ${bytesType(kind)}`,
    );
    const rows = [
      { id: 1.5, v: 'cafe' },
      { id: 2, v: '닑' },
    ];
    await sync(rows);
    expect((await sync(rows)).counts).toMatchObject({ unchanged: 2 });
    expect(await sql("SELECT 1 FROM items WHERE v IN ('cafe', '닑')")).toHaveLength(2);
    expect(await shown({ id: 1.5, v: 'cafe' })).toEqual([
      { id: 1.5, v: kind === 'postgres' ? '\\x63616665' : 'cafe' },
    ]);
  });
}
