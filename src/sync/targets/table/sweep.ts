import { DEFAULT_MAX_SHRINK } from '../../../job/targets/table';
import { counted, listed } from '../../../support/words';
import type { Pass, StateInPass, TableNotes } from '../../pass/job-state';
import { KEYS_CAME_TWICE } from '../../sources/source';
import type { PartCensus, SweepOrder, TableShape, TableWriter } from '../../stores/table';
import type { Verdict } from '../../pass/verdict';
import type { PassEnd, TargetEnd } from '../target';
import type { TablePlan } from './plan';

const REFUSALS_NAMED = 3;

type Sizes = Map<string | null, number>;
/** How many of a part's rows would go. */
type Doomed = (part: PartCensus) => number;

interface Guard {
  /** The parts that keep all their rows. */
  refused: (string | null)[];
  verdicts: Verdict[];
}

const NO_OBJECTION: Guard = { refused: [], verdicts: [] };

/** The end of a mirror's pass: decides which of the rows that it did not meet may go. */
export class Sweep {
  private readonly verb: string;

  constructor(
    private readonly plan: TablePlan,
    private readonly shape: TableShape,
    private readonly end: PassEnd,
    private readonly draft: StateInPass & { notes: TableNotes },
    private readonly force: boolean,
  ) {
    this.verb = plan.options.missing ? 'marked as missing' : 'deleted';
  }

  async carryOut(writer: TableWriter): Promise<TargetEnd> {
    const { end, draft, verb } = this;
    const { pass } = draft;
    const followsSweep = draft.swept ?? false;
    draft.swept = false;
    if (!end.whole) return { verdicts: [{ status: 'SUCCESS', reason: `Nothing was ${verb}.` }] };

    const census = this.partsToJudge(await writer.census());
    const unseen = sum(census.map((part) => part.unseen));
    const keyless = pass.keyless + (pass.rekeyed || draft.rekeys ? pass.presumedKeys : 0);
    if (keyless > 0 && unseen > 0) {
      // A file that is cut within a line ends in such a row, and must not pass for fresh.
      const { verdicts } = this.shrinkGuard(census, (part) => Math.max(part.unseen - keyless, 0));
      const reason = `Nothing was ${verb}, though ${counted(unseen, 'row')} did not come: the key of ${counted(keyless, 'rejected row')} could not be read, so it may be any of them.`;
      return { verdicts: [...verdicts, { status: 'PARTIAL', reason }] };
    }

    const shifted = end.shifted !== undefined || (end.paged === true && pass.counts.duplicates > 0);
    const remove = !shifted ? 'unseen' : followsSweep ? 'missedBefore' : 'none';
    const doomed = (part: PartCensus): number => (remove === 'none' ? 0 : part[remove]);
    const guards = [
      this.cascadeGuard(census, doomed),
      this.shrinkGuard(census, doomed),
      this.emptyPartGuard(census, doomed),
    ];
    const refused = new Set(guards.flatMap((guard) => guard.refused));
    const verdicts = guards.flatMap((guard) => guard.verdicts);
    const orders = census
      .filter((part) => part.unseen > 0)
      .map(({ part }): SweepOrder => ({ part, remove: refused.has(part) ? 'none' : remove }));

    pass.counts.deleted = await writer.sweep(orders).catch((cause: unknown) => {
      throw new Error(`The rows that are gone from the source could not be ${verb}`, { cause });
    });
    pass.changed ||= pass.counts.deleted > 0;
    draft.swept = true;

    const waiting = shifted ? unseen - sum(census.map(doomed)) : 0;
    if (shifted && (waiting > 0 || end.shifted === undefined)) verdicts.push(this.onShift(waiting));
    return { verdicts, owesMore: shifted };
  }

  /** Leaves out the parts that were not read whole. */
  private partsToJudge(census: PartCensus[]): PartCensus[] {
    const { parts = [] } = this.end;
    if (parts.every(({ incomplete }) => incomplete === undefined)) return census;
    // A row of no part that was asked for may belong to one of the broken ones.
    const whole = parts.filter(({ incomplete }) => incomplete === undefined);
    const names = new Set<string | null>(whole.map(({ name }) => name));
    return census.filter(({ part }) => names.has(part));
  }

  private cascadeGuard(census: PartCensus[], doomed: Doomed): Guard {
    const { plan } = this;
    const reach = (part: PartCensus): string[] => part.neededBy ?? this.shape.cascadesTo;
    const losing = census.filter((part) => doomed(part) > 0 && reach(part).length > 0);
    if (losing.length === 0 || plan.options.missing) return NO_OBJECTION;
    const tables = listed([...new Set(losing.flatMap(reach))]);
    const reason = `${counted(sum(losing.map(doomed)), 'row')} gone from the source, but deleting from ${plan.target.name} would cascade into or break rows of ${tables}, so they were kept. Mark such rows instead, with missing: { set: { … } }.`;
    return refusal(losing, reason);
  }

  /** Rows that were there before the job read in parts may be those of a part that gave nothing. */
  private emptyPartGuard(census: PartCensus[], doomed: Doomed): Guard {
    const empty = (this.end.parts ?? []).filter((part) => part.empty).map(({ name }) => name);
    const losing = census.filter((part) => part.part === null && doomed(part) > 0);
    if (empty.length === 0 || losing.length === 0 || this.force) return NO_OBJECTION;
    const reason = `${listed(empty)} gave no rows, so ${counted(sum(losing.map(doomed)), 'row')} of no known part that did not come were kept. If they are really gone, run once with force.`;
    return refusal(losing, reason);
  }

  private shrinkGuard(census: PartCensus[], doomed: Doomed): Guard {
    const { plan, draft, verb } = this;
    const { maxShrink = DEFAULT_MAX_SHRINK } = plan.options;
    const losing = census.filter((part) => doomed(part) > 0);
    const sizes = this.sizesBefore(census);
    const sizeOf = ({ part }: PartCensus): number => sizes.get(part) ?? 0;
    const tooMany = this.force ? [] : losing.filter((p) => doomed(p) / sizeOf(p) > maxShrink);
    const judged = new Set(census.map(({ part }) => part));
    draft.notes.guardedSizes = [
      ...(draft.notes.guardedSizes ?? []).filter(([part]) => !judged.has(part)),
      ...tooMany.map((part): [string | null, number] => [part.part, sizeOf(part)]),
    ];
    if (tooMany.length === 0) return NO_OBJECTION;

    const losses = tooMany.map((part) => {
      const share = Math.min(100, Math.ceil((1000 * doomed(part)) / sizeOf(part)) / 10);
      const place = part.part === null ? '' : ` of ${part.part}`;
      return `${doomed(part).toLocaleString('en-US')} of ${counted(Math.max(sizeOf(part), doomed(part)), 'row')}${place} (${Math.round(share) / 100 > maxShrink ? Math.round(share) : share}%)`;
    });
    const empty = draft.pass.counts.read === 0 ? 'The source gave no rows. ' : '';
    const reason = `${empty}${listed(losses, REFUSALS_NAMED)} would be ${verb}, more than maxShrink (${maxShrink}) allows, so they were kept. If the source really shrank, run once with force.`;
    return refusal(tooMany, reason);
  }

  /**
   * Rows that this pass inserted don't count, nor those of passes that the guard refused: else a
   * source whose keys all changed would get past it by being tried again.
   */
  private sizesBefore(census: PartCensus[]): Sizes {
    const inserted: Sizes = new Map(this.draft.pass.insertedByPart);
    const guarded: Sizes = new Map(this.draft.notes.guardedSizes);
    const before = ({ part, rows }: PartCensus): number => rows - (inserted.get(part) ?? 0);
    const size = (entry: PartCensus): number =>
      // Rows of no known part are weighed against the whole table.
      entry.part === null ? sum(census.map(before)) : Math.max(before(entry), entry.unseen);
    return new Map(
      census.map((entry) => [
        entry.part,
        Math.min(Math.max(size(entry), 1), guarded.get(entry.part) ?? Infinity),
      ]),
    );
  }

  private onShift(waiting: number): Verdict {
    const cause = this.end.shifted === undefined ? `${KEYS_CAME_TWICE} ` : '';
    const effect =
      waiting > 0
        ? `${counted(waiting, 'row')} that did not come will be ${this.verb} only if the next pass misses them too.`
        : `Only rows that two passes in a row miss are ${this.verb}.`;
    return { status: 'SUCCESS', reason: cause + effect };
  }
}

export function tallyInserted({ insertedByPart }: Pass, part: string | null, rows: number): void {
  const tally = insertedByPart.findLast(([name]) => name === part);
  if (tally) tally[1] += rows;
  else insertedByPart.push([part, rows]);
}

function refusal(parts: PartCensus[], reason: string): Guard {
  return { refused: parts.map(({ part }) => part), verdicts: [{ status: 'INCOMPLETE', reason }] };
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
