// What the audit adds to a run in which 1% of a million rows change, in CPU time, on SQLite.
import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { mirror } from '../../test/audit/support/pipeline';

const ROWS = 1_000_000;
const SITES = 1000;
const RELEASES = 3;

interface Shape {
  key: string[];
  header: string;
  rows: (release: number) => number;
  line: (at: number, release: number) => string;
}

const register: Shape = {
  key: ['id'],
  header: 'id,name,city,street,phone,state,price,lat,lon,edited',
  // In each release, a thousand rows go, a thousand come and 8,000 get a new price and date.
  rows: () => ROWS,
  line(at, release) {
    const isEdited = at % 125 < release;
    const id = at % 1000 === 999 ? at + release * ROWS : at;
    const price = ((10 + (at % 977)) * (isEdited ? 1.03 : 1)).toFixed(2);
    const place = `City ${at % 199},${at % 9973} Long Street,555-${id},${at % 7 ? 'open' : 'closed'}`;
    const point = `${(33 + (at % 4999) / 1000).toFixed(4)},${(126 + (at % 3989) / 1000).toFixed(4)}`;
    return `${id},Shop ${id},${place},${price},${point},2025-01-${10 + (isEdited ? 1 + (at % 125) : 0)}`;
  },
};

const series = (key: string[]): Shape => ({
  key,
  header: 'day,site,level,flow,state',
  rows: (release) => ROWS + (release * ROWS) / 100,
  line(at) {
    const [day, site] = [Math.floor(at / SITES), at % SITES];
    const date = new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10);
    return `${date},site ${site},${100 + site + (day % 13)},${(5 + site / 7 + (day % 5) / 10).toFixed(2)},ok`;
  },
});

const SHAPES = {
  'Ten columns; rows are edited, added and removed': register,
  'A series by site and day; rows are added': series(['site', 'day']),
  'The same by day and site': series(['day', 'site']),
};

function write(path: string, { header, rows, line }: Shape, release: number): void {
  const file = openSync(path, 'w');
  writeSync(file, `${header}\n`);
  for (let first = 0; first < rows(release); first += SITES) {
    const lines = Array.from({ length: SITES }, (_, at) => line(first + at, release));
    writeSync(file, `${lines.join('\n')}\n`);
  }
  closeSync(file);
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export async function cost(folder: string, shapes = Object.entries(SHAPES)): Promise<string[][]> {
  const lines = [['Table', 'First audit', 'Later ones']];
  for (const [index, [title, shape]] of shapes.entries()) {
    const path = join(folder, 'rows.csv');
    const run = mirror('rows', shape.key, `sqlite:${join(folder, `${index}.db`)}`);
    const times: string[] = [];
    for (let release = 0; release < RELEASES; release++) {
      write(path, shape, release);
      const began = new Map([['START', cpuSeconds()]]);
      const { status, reason } = await run(path, {}, ({ step = '' }) => {
        if (!began.has(step)) began.set(step, cpuSeconds());
      });
      if (status !== 'SUCCESS') throw new Error(`${title}: ${reason}`);
      if (release === 0) continue;
      const audit = began.get('PUBLISHING')! - began.get('AUDITING')!;
      const all = cpuSeconds() - began.get('START')!;
      times.push(`${audit.toFixed(2)} of ${all.toFixed(1)} s`);
    }
    lines.push([title, ...times]);
  }
  return lines;
}
