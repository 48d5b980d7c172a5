import type { NativeGate } from '../../../protocol/native-gate';
import { Database } from '../../../support/sqlite';
import { doubleQuoted, RowCollector, type Exact, type SourceDatabase } from './database';

type Cell = string | number | bigint | Buffer;

function value(cell: Cell): unknown {
  if (typeof cell === 'bigint') return Number.isSafeInteger(Number(cell)) ? Number(cell) : cell;
  return typeof cell === 'object' ? cell.toString('hex') : cell;
}

function exact(cell: Cell): Exact {
  if (typeof cell === 'string') return ['text', cell];
  if (typeof cell === 'object') return ['bytes', cell.toString('hex')];
  return [typeof cell === 'bigint' ? 'number' : 'real', String(cell)];
}

function cellOf([kind, text]: Exact): Cell {
  if (kind === 'text') return text;
  if (kind === 'bytes') return Buffer.from(text, 'hex');
  return kind === 'number' ? BigInt(text) : Number(text);
}

export function openSqlite(path: string, gate: NativeGate): SourceDatabase {
  let database: Database;
  try {
    database = gate.pass(() => new Database(path, { readonly: true }).defaultSafeIntegers());
  } catch (cause) {
    throw new Error(`Could not open ${path}`, { cause });
  }
  let parameters: Record<string, Cell> = {};
  const call = <T>(calls: () => T): Promise<T> => new Promise((done) => done(gate.pass(calls)));

  return {
    comparesRows: true,
    quote: doubleQuoted,
    literal(literal) {
      const name = `freshet_${Object.keys(parameters).length}`;
      parameters[name] = cellOf(literal);
      return `@${name}`;
    },
    async snapshot(work) {
      parameters = {};
      await call(() => database.exec('BEGIN'));
      try {
        return await work();
      } finally {
        await call(() => database.inTransaction && database.exec('ROLLBACK'));
      }
    },
    select: (sql, mostBytes) =>
      call(() => {
        const statement = database.prepare<[typeof parameters], unknown[]>(sql).raw();
        const columns = statement.columns().map(({ name }) => ({ name, value, exact }));
        const collector = new RowCollector(mostBytes);
        for (const row of statement.iterate(parameters)) if (!collector.add(row)) break;
        return collector.result(columns);
      }),
    close: () => call(() => void database.close()),
  };
}
