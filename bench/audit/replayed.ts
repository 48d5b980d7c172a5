// Scores what a replay of real releases held against their labels.
import { basename } from 'node:path';
import { isFault } from '../../test/audit/support/histories';
import { holding } from '../../test/audit/support/memory-table';
import type { ReplayedRelease } from '../../test/audit/support/pipeline';
import { outOf } from './table';

/** Of a slip, all of its rows must be held, and not the release. */
function isHeld({ label, keys = [], findings, heldKeys }: ReplayedRelease): boolean {
  if (label !== 'slip') return holding(findings).length > 0;
  const holdsRelease = findings.some(({ holds }) => holds === 'release');
  return !holdsRelease && keys.every((key) => heldKeys.includes(key));
}

const COLUMNS = {
  'Incidents and old files held': ['incident', 'rewound'],
  'Slips held': ['slip'],
  'Unclear ones held': ['lasting', 'shrunk', 'odd'],
  'Ordinary ones held': ['ordinary'],
};

export function scored(replays: [name: string, releases: ReplayedRelease[]][]): string[][] {
  for (const [name, releases] of replays) {
    for (const release of releases) {
      const { path, label, findings } = release;
      if (findings.length === 0 && !isFault(release)) continue;
      const found = findings.map(({ kind, column = '', rows }) => `${kind} ${column} (${rows})`);
      console.log(`${name} ${basename(path)}, ${label}: ${found.join(', ')}`);
    }
  }
  const line = ([name, releases]: (typeof replays)[number]) => [
    name,
    ...Object.values(COLUMNS).map((labels) => {
      const labelled = releases.filter(({ label }) => labels.includes(label));
      return outOf(labelled.filter(isHeld).length, labelled.length);
    }),
  ];
  const all = replays.flatMap(([, releases]) => releases);
  return [['History', ...Object.keys(COLUMNS)], ...replays.map(line), line(['**All**', all])];
}
