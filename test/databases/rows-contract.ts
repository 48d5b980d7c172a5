import type { TableDescription } from '../../src/job/description';
import { NativeGate } from '../../src/protocol/native-gate';
import { tableRows } from '../../src/reading/rows';
import { openStore } from '../../src/data/stores/open';
import type { Database } from './sql-source-contract';

/** How `rows` filters a table of the user's own, on every database. */
export function rowsContract(kind: 'sqlite' | 'postgres' | 'mysql', open: () => Promise<Database>) {
  const quote = kind === 'mysql' ? '`' : '"';
  const notes: TableDescription = {
    kind: 'table',
    name: 'notes',
    mode: 'upsert',
    key: ['id'],
    groupBy: [],
    columns: [
      { name: 'id', type: 'integer' },
      { name: 'two  spaces', type: 'text' },
      { name: 'doc', type: 'json' },
    ],
  };
  let database: Database;
  beforeAll(async () => {
    database = await open();
    await database.query(
      `CREATE TABLE notes (id INT PRIMARY KEY, ${quote}two  spaces${quote} TEXT, doc JSON)`,
    );
    await database.query(`INSERT INTO notes VALUES
      (1, ' a', '{"a":[1,2],"bb":null}'), (2, 'a', '{"a":[2,1],"bb":null}'),
      (3, NULL, '"x"'), (4, '', NULL)`);
  });

  test.each([
    [{ 'two  spaces': ' a' }, [1]],
    [{ 'two  spaces': null }, [3]],
    [{ 'two  spaces': '' }, [3, 4]],
    [{ doc: { bb: null, a: [1, 2] } }, [1]],
    [{ doc: 'x' }, [3]],
    [{ doc: null }, [4]],
    [{ doc: [] }, []],
  ])('rows where %j are %j', async (where, ids) => {
    const store = await openStore(database.url, { gate: new NativeGate(), readOnly: true });
    const { rows } = await tableRows(store, [notes], { where, first: 9 }).finally(() =>
      store.close(),
    );
    expect(rows.map(({ id }) => id)).toEqual(ids);
  });
}
