// Turns the rules' suspicions into findings. The changed rows are read once more, to count and name
// exactly those that each finding is about.
import type { Finding, Lesson } from '../../../protocol/release';
import { farFromUsual } from '../../../support/usual';
import { listed } from '../../../support/words';
import type { Change, ChangedRow } from './change';
import type { Suspicion } from './column-rules';
import { shortened } from './counters';
import { isMuch } from './limits';
import type { ColumnHistory, HeldValues } from './memory';
import type { ReleaseView } from './release';
import type { Survey } from './survey';
import { EXAMPLES, type Example, keyOf, quoted, rowNamed, rowsOf } from './wording';

/** From so many columns, one cause is likelier than several, and they get one finding. */
const MANY_COLUMNS = 4;
/** Examples that differ are looked for in so many rows. */
const ROWS_FOR_EXAMPLES = 1000;
const MOST_MARKS = 200;

export interface Suspect {
  at: number;
  history: ColumnHistory;
  suspicions: Suspicion[];
}

/** One suspicion, with the rows that bear it out. */
interface Charge {
  suspect: Suspect;
  suspicion: Suspicion;
  rows: number;
  marks: string[];
  examples: (Example & { isNew: boolean })[];
}

/** The charges that make one finding. The first gives it its kind and column. */
interface Case {
  charges: Charge[];
  rows: number;
  lastPlace: number;
  places: number[];
}

export interface ColumnFindings {
  findings: Finding[];
  /** How many rows any of them names. */
  rows: number;
  /** By the column's name. */
  values: Map<string, HeldValues>;
}

export async function columnFindings(
  suspects: readonly Suspect[],
  survey: Survey,
  release: ReleaseView,
): Promise<ColumnFindings> {
  const charges = suspects.map((suspect) =>
    suspect.suspicions.map((suspicion): Charge => ({
      suspect,
      suspicion,
      rows: 0,
      marks: [],
      examples: [],
    })),
  );
  const cases = grouped(charges).map((all): Case => ({
    charges: all,
    rows: 0,
    lastPlace: -1,
    places: [],
  }));
  if (cases.length === 0) return { findings: [], rows: 0, values: new Map() };
  const caseOf = new Map(cases.flatMap((each) => each.charges.map((charge) => [charge, each])));

  let rows = 0;
  const visit = (row: ChangedRow): void => {
    let isNamed = false;
    for (const [index, { at }] of suspects.entries()) {
      const change = survey.changeIn(row, at);
      const charge = change && charges[index]!.find(({ suspicion }) => suspicion.shows(change));
      if (!charge) continue;
      isNamed = true;
      if (charge.rows++ < ROWS_FOR_EXAMPLES) addExample(charge, change, row, release);
      if (charge.marks.length < MOST_MARKS) charge.marks.push(survey.markOf(row, at));
      const found = caseOf.get(charge)!;
      if (found.lastPlace === row.place) continue;
      found.rows++;
      found.places.push((found.lastPlace = row.place));
    }
    if (isNamed) rows++;
  };
  await survey.eachRow(visit, async () => {
    for (const { charges, places } of cases) {
      if (places.length > 0) await release.blame(nameOf(charges[0]!), places.splice(0));
    }
  });
  const findings = cases.filter((each) => each.rows > 0).map((each) => findingOf(each, release));
  const values = charges.map((all): [string, HeldValues] => {
    const { kind, column } = nameOf(all[0]!);
    const marks = all.flatMap((charge) => charge.marks);
    return [column, { kind, lessons: lessonsOf(all), marks }];
  });
  return { findings, rows, values: new Map(values) };
}

/** Each column is one case. But columns that have moved over are one with all else, and so are many of one kind. */
function grouped(columns: Charge[][]): Charge[][] {
  const ofKind = (kind: string): Charge[][] =>
    columns.filter(([first]) => first!.suspicion.kind === kind);
  const moved = ofKind('MISPLACED');
  if (moved.length > 2 || (moved.length > 1 && columns.length >= MANY_COLUMNS)) {
    return [[...new Set([...moved, ...columns])].flat()];
  }
  return columns.flatMap((charges) => {
    const alike = ofKind(charges[0]!.suspicion.kind);
    if (alike.length < MANY_COLUMNS) return [charges];
    return alike[0] === charges ? [alike.flat()] : [];
  });
}

function nameOf({ suspect, suspicion }: Charge): Required<Pick<Finding, 'kind' | 'column'>> {
  return { kind: suspicion.kind, column: suspect.history.memory.name };
}

function lessonsOf(charges: readonly Charge[]): Lesson[] {
  return charges.flatMap(({ rows, suspicion }) => (rows > 0 ? suspicion.lessons : []));
}

function addExample(
  { examples }: Charge,
  change: Change,
  row: ChangedRow,
  { columns }: ReleaseView,
): void {
  if (examples.length === EXAMPLES) return;
  const { isNew } = change;
  const [before, after] = [shortened(change.before), shortened(change.after)];
  if (!isNew && examples.some((each) => each.before === before && each.after === after)) return;
  examples.push({ key: keyOf(columns, row.after), before, after, isNew });
}

function findingOf({ charges, rows }: Case, release: ReleaseView): Finding {
  const borne = charges.filter((charge) => charge.rows > 0);
  const { suspect, suspicion, examples } = borne[0]!;
  const { tracked } = suspicion;
  const holdsRelease = borne.some(
    (charge) =>
      charge.suspicion.holdsRelease ||
      (!charge.suspicion.tracked && isMuch(charge.rows, release.size)),
  );
  const columns = [...new Set(borne.map((charge) => nameOf(charge).column))];
  const told = borne.filter((charge) => charge.suspect === suspect);
  const sentences = [
    ...(columns.length > 1
      ? [`${columns.length} columns look wrong together: ${listed(columns.map(quoted), 5)}.`]
      : []),
    ...told.map((charge) => sentenceOf(charge, release, holdsRelease)),
    `If that is how it behaves, approve the ${holdsRelease ? 'release' : 'rows'} and the audit learns it, or set audit: false on the column.`,
  ];
  return {
    ...nameOf(charges[0]!),
    ...(columns.length > 1 && { columns }),
    holds: holdsRelease ? 'release' : 'rows',
    rows,
    message: sentences.join(' '),
    examples: examples.map(({ key, before, after }) => ({ key, before, after })),
    share: Math.min(rows / release.size, 1),
    earlierShares: tracked ? suspect.history.shares(tracked) : [],
    lessons: lessonsOf(borne),
  };
}

function sentenceOf(
  { suspect: { history }, suspicion: { happened, tracked }, rows, examples }: Charge,
  { size, inserted }: ReleaseView,
  holdsRelease: boolean,
): string {
  const shown = examples.map(({ key, before, after, isNew }) => {
    const values = before === null ? quoted(after) : `${quoted(before)} → ${quoted(after)}`;
    if (!isNew && holdsRelease && before !== null) return values;
    return `${values} in ${isNew ? 'new ' : ''}row ${rowNamed(key)}`;
  });
  const extent = rowsOf(rows, rows > size ? size + inserted : size);
  const shares = tracked ? history.shares(tracked) : [];
  const inRows = (share: number): number => Math.round(share * size);
  const usual = !tracked
    ? ''
    : shares.length === 0
      ? ', with no earlier release to compare'
      : `, ${farFromUsual(rows, inRows(Math.min(...shares)), inRows(history.most(tracked)))}`;
  return `Column ${quoted(history.memory.name)} ${happened} in ${extent}${usual}: ${shown.join(', ')}.`;
}
