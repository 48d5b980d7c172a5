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
};

export interface LabelledRelease {
  path: string;
  label: 'ordinary' | 'incident' | 'lasting' | 'shrunk';
}

export function rowsIn(path: string): Row[] {
  const options = { header: true, skipEmptyLines: true, transform: (text: string) => text || null };
  return parse<Row>(readFileSync(path, 'utf8'), options).data;
}

export interface History {
  name: string;
  key: string;
  releases: LabelledRelease[];
}

/** Unpacks a history into `folder`. */
export function unpack(data: string, name: keyof typeof KEYS, folder: string): History {
  execFileSync('tar', ['-xJf', join(data, 'histories', `${name}.tar.xz`), '-C', folder]);
  const releases = rowsIn(join(folder, name, 'labels.csv')).map(({ file, label }) => ({
    path: join(folder, name, String(file)),
    label: label as LabelledRelease['label'],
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
