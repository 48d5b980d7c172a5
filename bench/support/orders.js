// The rows that the loading cases share: ten typed columns, with some quoted and non-ASCII text.
const { appendFileSync, writeFileSync } = require('node:fs');

const TABLE = 'bench_orders';
const COLUMNS = {
  id: 'text',
  customer: 'text',
  email: 'text',
  city: 'text',
  status: 'text',
  quantity: 'integer',
  price: 'number',
  paid: 'boolean',
  ordered_on: 'date',
  note: 'text',
};
const NAMES = Object.keys(COLUMNS);

const GIVEN = ['Ada', 'Minjun', 'Chidi', 'Priya', 'Oliver', 'Hannah', 'Mateo', 'Yuki'];
const FAMILY = ['Kim', 'Okafor', 'Novak', 'Silva', 'Haddad', 'Larsen', 'Tanaka'];
const CITIES = ['Lagos', 'Zürich', '서울', 'Lima', 'Oslo', 'Toronto', 'Mumbai', 'Perth', 'Cairo'];
const STATUSES = ['new', 'packed', 'shipped', 'delivered', 'returned'];
const NOTES = ['leave at the door', 'gift wrap', 'call on arrival', '"fragile, keep upright"'];
const ORDER_DAYS = 1500;
const DAYS = Array.from({ length: 2 * ORDER_DAYS }, (_, day) =>
  new Date(Date.UTC(2021, 0, 1 + day)).toISOString().slice(0, 10),
);

/** Scatters the 32-bit numbers, and never gives two the same result. */
function scattered(number) {
  let bits = Math.imul(number ^ (number >>> 16), 0x45d9f3b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

function lineOf(number, { randomKeys = false, changeEvery = Infinity, daysLater = 0 }) {
  let bits = number + 1;
  const below = (limit) => (bits = scattered(bits + limit)) % limit;
  const oneOf = (list) => list[below(list.length)];
  const [given, family] = [oneOf(GIVEN), oneOf(FAMILY)];
  return [
    `K${String(randomKeys ? scattered(number) : number).padStart(10, '0')}`,
    `${given} ${family}`,
    `${given.toLowerCase()}${below(100_000)}@example.org`,
    oneOf(CITIES),
    oneOf(STATUSES),
    below(500) + ((number + 1) % changeEvery === 0 ? 1 : 0),
    (below(100_000) / 100).toFixed(2),
    below(2),
    DAYS[below(ORDER_DAYS) + daysLater],
    oneOf(NOTES),
  ].join(',');
}

/**
 * The same file for the same arguments. `changeEvery: 100` alters one row in a hundred, and
 * `daysLater` moves the date in every row.
 */
function writeOrders(path, rows, options = {}) {
  writeFileSync(path, `${NAMES.join(',')}\n`);
  for (let first = 0; first < rows; first += 10_000) {
    const length = Math.min(10_000, rows - first);
    const lines = Array.from({ length }, (_, at) => lineOf(first + at, options));
    appendFileSync(path, `${lines.join('\n')}\n`);
  }
  return path;
}

function ordersJob(path, mode = 'upsert') {
  const columns = Object.fromEntries(NAMES.map((name) => [name, { type: COLUMNS[name] }]));
  return `import { csv, defineJob, table } from 'freshet';
export default defineJob({
  source: csv(${JSON.stringify(path)}),
  target: table('${TABLE}', ${JSON.stringify({ key: 'id', mode, columns })}),
});`;
}

/** For a peer's table: `types` gives the database's name for each of Freshet's, and for the key. */
function createTable(types) {
  const columns = NAMES.map((name) => `${name} ${types[name === 'id' ? 'key' : COLUMNS[name]]}`);
  return `CREATE TABLE ${TABLE} (${columns.join(', ')}, PRIMARY KEY (id))`;
}

/** Sums over every column, the same on each database, by which the loaded tables are compared. */
const CHECKSUMS = `SELECT count(*), min(id), max(id), sum(length(customer) * quantity),
  sum(length(email)), sum(CASE city WHEN '서울' THEN quantity END), sum(length(status)),
  sum(round(price * 100)), sum(CASE WHEN paid THEN 1 END),
  sum(CASE WHEN ordered_on < '2023-01-01' THEN 1 END), sum(length(note)) FROM ${TABLE}`;

module.exports = { TABLE, NAMES, CHECKSUMS, scattered, writeOrders, ordersJob, createTable };
