// Says once that the source has gained a column that the job doesn't take.
import { looseName } from '../../../data/columns/names';
import type { Finding } from '../../../protocol/release';
import { counted, listed } from '../../../support/words';
import { quoted } from './wording';

/** A source with more has data in its names, and each would be news. */
const MOST_NAMES = 1000;

/** The source's names in one pass, for a job that declares its columns. */
export interface SourceNames {
  taken: string[];
  ignored: string[];
}

/** All that the source has had. Records may leave a field out, and bring it back. */
export function withNames(known: string[] | undefined, met?: SourceNames): string[] | undefined {
  const names = met && [...(known ?? []), ...[...met.taken, ...met.ignored].map(looseName)];
  return names ? [...new Set(names)].slice(0, MOST_NAMES) : known;
}

export function newColumns(known: string[] | undefined, met?: SourceNames): Finding[] {
  if (!known || !met || known.length >= MOST_NAMES) return [];
  const had = new Set(known);
  const gained = met.ignored.filter((name) => !had.has(looseName(name)));
  if (gained.length === 0) return [];
  const count = gained.length === 1 ? 'a column' : counted(gained.length, 'column');
  return [
    {
      ...{ kind: 'NEW_COLUMN', holds: 'nothing', column: gained[0] },
      message: `The source has gained ${count} that the job doesn't take: ${listed(gained.map(quoted), 10)}. Add what you want to keep to \`columns\`.`,
      ...{ rows: 0, examples: [], share: 0, earlierShares: [] },
    },
  ];
}
