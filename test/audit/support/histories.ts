// Successive releases of public files, from the folder in FRESHET_TEST_DATA.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, unparse } from 'papaparse';
import type { Row } from './memory-table';

/** Each history's key. */
export const KEYS = {
  gov_domains: 'Domain name',
  sp500_2016: 'Symbol',
  sp500_2026: 'Symbol',
  world_regions: 'id',
  brent_weekly: 'Date',
  italy_doses: 'area',
  nyc_coverage: 'MODZCTA',
  italy_provinces: 'codice_provincia',
  korea_daily: 'date',
  nyc_tests: 'DATE',
  vix_daily: 'DATE',
};

export interface LabelledRelease {
  path: string;
  label: 'ordinary' | 'incident' | 'rewound' | 'slip' | 'lasting' | 'shrunk' | 'odd';
  /** The rows of a slip. */
  keys?: string[];
}

/** The publisher took it back, so a replay leaves it held. */
export const isFault = ({ label }: LabelledRelease) =>
  label === 'incident' || label === 'rewound' || label === 'slip';

export const rowsIn = (path: string) => rowsOf(readFileSync(path, 'utf8'));

function rowsOf(csv: string): Row[] {
  const options = { header: true, skipEmptyLines: true, transform: (text: string) => text || null };
  return parse<Row>(csv, options).data;
}

/** Reads release after release. A line that the last one had gives the same object, and isn't parsed again. */
export function releaseReader(): (path: string) => Row[] {
  let [header, known] = ['', new Map<string, Row>()];
  return (path) => {
    const [first = '', ...lines] = readFileSync(path, 'utf8').split(/\r?\n/).filter(Boolean);
    const fresh = lines.filter((line) => first !== header || !known.has(line));
    const parsed = rowsOf([first, ...fresh].join('\n'));
    // A value has a line break.
    if (parsed.length !== fresh.length) return rowsIn(path);
    fresh.forEach((line, at) => known.set(line, parsed[at]!));
    const rows = lines.map((line) => known.get(line)!);
    [header, known] = [first, new Map(lines.map((line, at) => [line, rows[at]!]))];
    return rows;
  };
}

export interface History {
  name: string;
  key: string;
  releases: LabelledRelease[];
}

/** Unpacks a history into `folder`. */
export function unpack(data: string, name: keyof typeof KEYS, folder: string): History {
  execFileSync('tar', ['-xJf', join(data, 'histories', `${name}.tar.xz`), '-C', folder]);
  const releases = rowsIn(join(folder, name, 'labels.csv')).map(({ file, label, keys }) => ({
    path: join(folder, name, String(file)),
    label: label as LabelledRelease['label'],
    keys: keys?.toString().split('|'),
  }));
  return { name, key: KEYS[name], releases };
}

/** Writes each poll of the Paris charge points to a file in `folder`. */
export function belibPolls(data: string, folder: string): History {
  const polls: Row[][] = [];
  for (const { snapshot_no, ...row } of rowsIn(join(data, 'belib_status_snapshots.csv'))) {
    (polls[Number(snapshot_no) - 1] ??= []).push(row);
  }
  const releases = polls.map((rows, at): LabelledRelease => {
    const path = join(folder, `belib_${at}.csv`);
    writeFileSync(path, unparse(rows));
    return { path, label: 'ordinary' };
  });
  return { name: 'belib', key: 'id_pdc', releases };
}
