// Successive releases of public files, from the folder in FRESHET_TEST_DATA.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'papaparse';
import type { Row } from './memory-table';

/** Each history's key. */
export const HISTORIES = {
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

/** Unpacks a history into `folder`, and gives its releases in order. */
export function unpack(data: string, name: string, folder: string): LabelledRelease[] {
  execFileSync('tar', ['-xJf', join(data, 'histories', `${name}.tar.xz`), '-C', folder]);
  return rowsIn(join(folder, name, 'labels.csv')).map(({ file, label }) => ({
    path: join(folder, name, String(file)),
    label: label as LabelledRelease['label'],
  }));
}

/** The polls of the Paris charge points, whose key is `id_pdc`. */
export function belibPolls(data: string): Row[][] {
  const polls: Row[][] = [];
  for (const { snapshot_no, ...row } of rowsIn(join(data, 'belib_status_snapshots.csv'))) {
    (polls[Number(snapshot_no) - 1] ??= []).push(row);
  }
  return polls;
}
