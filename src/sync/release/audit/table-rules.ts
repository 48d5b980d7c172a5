// The rules for a release as a whole. Each gives one finding or none.
import { DAY } from '../../../job/duration';
import type { Finding } from '../../../protocol/release';
import { counted, listed, moment } from '../../../support/words';
import { hasNoValue, type Texts, textsOf } from './change';
import { shortened } from './counters';
import { FEWEST_ROWS } from './limits';
import { type AuditMemory, sizesUpTo } from './memory';
import { isRecalled } from './peak';
import type { ReleaseView } from './release';
import { TimeReader } from './times';
import { EXAMPLES, type Example, keyOf, quoted, rowNamed, rowsOf } from './wording';

/** A column has few values if it has up to so many, with so many rows each on average. */
const FEW_VALUES = { most: 500, rowsEach: 5 };
/** Where rows do go together, the table is asked only so often whether they still do. */
const RELEASES_UNASKED = 20;

/** It loses more than `maxShrink` of the table, or twice that with the releases before it. */
export async function shrank(
  release: ReleaseView,
  memory: AuditMemory,
  maxShrink: number,
): Promise<Finding[]> {
  const { size, inserted, gone } = release;
  const left = size + inserted - gone;
  const peak = Math.max(...sizesUpTo(memory, size));
  // New rows make up for nothing at once: a source whose keys all changed must not pass.
  const atOnce = gone / size > maxShrink;
  const bitByBit = left < size && (peak - left) / peak > 2 * maxShrink;
  if (!atOnce && !bitByBit) return [];

  const examples = await blameGone(release, { kind: 'SHRANK' }, () => true);
  const named = examples.map(({ key }) => rowNamed(key)).join(', ');
  const lost = atOnce
    ? `${rowsOf(gone, size)} (${percentAbove(gone / size, maxShrink)}) are gone from the source, more than maxShrink (${maxShrink}) allows`
    : `With ${counted(gone, 'more row')} gone from the source, the table has lost ${rowsOf(peak - left, peak)} (${percentAbove(1 - left / peak, 2 * maxShrink)}) over its last releases, more than twice maxShrink (${maxShrink})`;
  return [
    {
      kind: 'SHRANK',
      holds: 'release',
      rows: gone,
      message: `${left === 0 ? 'The source gave no rows. ' : ''}${lost}${named && `: ${named}`}. If the source really shrank, approve the release or run once with force; if it often does, raise maxShrink.`,
      examples,
      share: gone / size,
      earlierShares: memory.losses,
    },
  ];
}

/** A whole percentage, unless rounding would bring it down to the limit. */
function percentAbove(share: number, limit: number): string {
  const whole = Math.round(100 * share);
  return `${whole / 100 > limit ? whole : Math.ceil(1000 * share) / 10}%`;
}

/** Names the gone rows that a finding is about, and gives the first as examples. */
async function blameGone(
  release: ReleaseView,
  finding: Pick<Finding, 'kind' | 'column'>,
  isNamed: (row: Texts) => boolean,
): Promise<Example[]> {
  const examples: Example[] = [];
  const at = release.columns.findIndex(({ name }) => name === finding.column);
  for await (const page of release.goneRows()) {
    const named = page.filter(({ before }) => isNamed(textsOf(before)));
    for (const { before } of named.slice(0, EXAMPLES - examples.length)) {
      const row = textsOf(before);
      const key = keyOf(release.columns, row);
      examples.push({ key, before: shortened(row[at] ?? null), after: null });
    }
    if (named.length > 0)
      await release.blame(
        finding,
        named.map(({ place }) => place),
      );
  }
  return examples;
}

/** Counts the values of the gone rows, in each column until they are no longer few. */
export class GoneValues {
  /** Rows have gone together again, in a table where they do. */
  recurs = false;
  private readonly byColumn = new Map<number, Map<string, number>>();

  constructor(private readonly release: ReleaseView) {
    for (const [at, { audited, isNew, type }] of release.columns.entries()) {
      const suits = (type === 'text' || type === 'integer') && audited && !isNew;
      if (suits && release.gone >= FEWEST_ROWS) this.byColumn.set(at, new Map());
    }
  }

  add(gone: Texts): void {
    for (const [at, counts] of this.byColumn) {
      const value = gone[at]!;
      if (hasNoValue(value) || value !== shortened(value)) continue;
      counts.set(value, (counts.get(value) ?? 0) + 1);
      if (counts.size > FEW_VALUES.most) this.byColumn.delete(at);
    }
  }

  /** A value that a changed row has is still there, which spares a look at the table. */
  keep(changed: Texts): void {
    for (const [at, counts] of this.byColumn) counts.delete(changed[at]!);
  }

  /** Ten or more rows go, and are all that had one value in a column of few values. */
  async vanished({ vanished, releases, losses }: AuditMemory): Promise<Finding[]> {
    const { release } = this;
    if (vanished && releases - vanished.at < RELEASES_UNASKED) return [];
    let most = { at: 0, values: new Set<string>(), rows: 0 };
    for (const [at, counts] of this.byColumn) {
      const values = await this.lostBy(at, counts);
      const rows = [...values].reduce((sum, value) => sum + counts.get(value)!, 0);
      if (rows > most.rows) most = { at, values, rows };
    }
    const { at, values, rows } = most;
    this.recurs = rows > 0 && isRecalled(vanished, releases);
    if (rows === 0 || this.recurs) return [];
    const name = { kind: 'VANISHED', column: release.columns[at]!.name } as const;
    const examples = await blameGone(release, name, (row) => values.has(row[at]!));
    const named = listed([...values].map(quoted), 5);
    return [
      {
        ...{ ...name, holds: 'rows', rows, examples },
        message: `All ${counted(rows, 'row')} whose ${quoted(name.column)} is ${named} are gone from the source together: ${examples.map(({ key }) => rowNamed(key)).join(', ')}. If they are meant to go, approve the rows and the audit learns it.`,
        share: rows / release.size,
        earlierShares: losses,
      },
    ];
  }

  private async lostBy(at: number, counts: Map<string, number>): Promise<Set<string>> {
    const { release } = this;
    const reader = new TimeReader();
    const among = [...counts]
      .filter(([value, rows]) => rows >= FEWEST_ROWS && reader.read(value) === undefined)
      .map(([value]) => value);
    const lost = new Set(among);
    if (lost.size === 0) return lost;
    for (const value of await release.valuesAfter(at, { among, most: among.length })) {
      lost.delete(String(value));
    }
    if (lost.size === 0) return lost;
    const most = Math.min(FEW_VALUES.most, Math.floor(release.size / FEW_VALUES.rowsEach));
    const left = await release.valuesAfter(at, { most: most + 1 });
    return left.length <= most ? lost : new Set();
  }
}

/** The newest date goes back by a day or more. Withdrawing or mending one row may do that. */
export function rewound(
  { updated, gone, size }: ReleaseView,
  { column, before, after }: NonNullable<ReleaseView['newest']>,
): Finding[] {
  if (before === undefined || after === undefined) return [];
  const rows = updated + gone;
  if (before - after < DAY || rows < 2) return [];
  return [
    {
      kind: 'REWOUND',
      holds: 'release',
      column,
      rows,
      message: `The newest time in column ${quoted(column)} has gone back from ${moment(before)} to ${moment(after)}, with ${rowsOf(rows, size)} changed or gone, as when an old file is served again. If that is how it behaves, set audit: false on the column.`,
      examples: [],
      share: rows / size,
      earlierShares: [],
      lessons: [{ column, sign: 'rewound', share: 0 }],
    },
  ];
}

/** It would bring back most of what the last undo took out. */
export function repeated({ undone, size }: ReleaseView): Finding[] {
  if (!undone || undone.repeated * 2 <= undone.rows) return [];
  return [
    {
      kind: 'REPEATED',
      holds: 'release',
      rows: undone.repeated,
      message: `The source still has what was undone, in ${rowsOf(undone.repeated, undone.rows)} that the undo put back. If it was right after all, approve the release.`,
      examples: [],
      share: Math.min(undone.repeated / size, 1),
      earlierShares: [],
    },
  ];
}
