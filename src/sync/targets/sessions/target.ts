import type { TableDescription } from '../../../job/description';
import { parseDuration } from '../../../job/duration';
import { countsAsFresh, type RunOutcome } from '../../../protocol/outcome';
import { describeSessions } from '../../../job/targets/describe';
import { TIE_COLUMN, type SessionsTarget } from '../../../job/targets/sessions';
import { counted, listed } from '../../../support/words';
import type { Chunk } from '../../pass/chunk';
import { concludeInPlace } from '../../pass/conclusion';
import type { Pass, PassStats } from '../../../data/job-state';
import { verdictOnRejections, type Verdict } from '../../pass/verdict';
import { columnsToAdd } from '../../release/fit';
import { findColumn } from '../../../data/table/fixed-columns';
import type { OpenTarget, StagedPass, TakenChunk, TargetRequest, Writer } from '../target';
import { adopt, checkAgainst, keyTextOf } from './adopt';
import { EventReader } from './event-reader';
import { eventsTableOf, readLedger } from '../../../data/sessions/ledger';
import { EventStore } from './event-store';
import { Intake } from './intake';
import { horizonOf, newLedger, sameRule, type Ledger } from './ledger';
import { Reviser, type Tables } from './reviser';
import { Revision } from './revision';
import { Rule } from './rule';
import { hasRows, sessionsLayout, SessionTable } from './session-table';
import { replacements, verdictOnStates } from './states';
import { RowWriter } from './storage';

/** A chunk pays for each key that it touches, so larger ones pay less for an event. */
const CHUNK_SIZE = 50_000;
const KEYS_A_REBUILD_STEP = 500;
/** Pruning scans the kept events, so it waits until this share of `keepEvents` has fallen due. */
const PRUNED_SHARE = 0.1;

/** Finds what is wrong with the tables before the source is asked for anything. */
export async function openSessions(
  target: SessionsTarget,
  request: TargetRequest,
): Promise<OpenTarget> {
  const { store } = request;
  const { name } = target;
  const description = describeSessions(target);
  const shape = await store.inspect(name);
  if (shape && !findColumn(shape.columns, TIE_COLUMN)) {
    throw new Error(`The table ${name} was not made for sessions. Give the target another name.`);
  }
  const filled = shape !== undefined && (await hasRows(store, name));
  const ledger = await readLedger<Ledger>(store, name);
  if (ledger) checkAgainst(ledger, target, request);
  else if (filled) {
    throw new Error(
      `The table ${name} has sessions, but their events in ${eventsTableOf(name)} are gone. Restore that table, or drop ${name} to start over from the source.`,
    );
  }
  if (shape) columnsToAdd(sessionsLayout(description), shape);
  const emptied = !filled && (ledger?.totals.sessions ?? 0) > 0;
  const reader = new EventReader(target, request.localZone);
  return {
    needs: { chunkSize: CHUNK_SIZE, expectedColumns: reader.expectedColumns },
    inspect() {
      const { state, checkpoint } = request.job;
      // A source that answers "not modified" would keep an unfinished rebuild from going on.
      const size = !ledger || ledger.rebuild || emptied ? 0 : ledger.events;
      return Promise.resolve({
        size,
        // A cursor that never had an event behind it has lost nothing.
        loss: size === 0 && state?.memory?.size !== 0 ? {} : undefined,
        lostPass: size === 0 && Boolean(checkpoint?.pass.stats.accepted),
      });
    },
    begin(_source, resumed) {
      if (resumed?.stats.accepted) reader.resume();
      const repairs = emptied || (request.task.full && !resumed);
      const found = { ledger, repairs };
      return Promise.resolve(new SessionWriter(target, description, request, reader, found));
    },
  };
}

class SessionWriter implements Writer {
  private tables!: Tables;
  private rule!: Rule;

  /** `repairs`: the sessions are made again from the kept events. */
  constructor(
    private readonly target: SessionsTarget,
    private readonly description: TableDescription,
    private readonly request: TargetRequest,
    private readonly reader: EventReader,
    private readonly found: { ledger?: Ledger; repairs: boolean },
  ) {}

  async *prepare(): AsyncGenerator<(draft: Pass) => Promise<void>> {
    const { target, request } = this;
    const { context } = request;
    const { events } = await this.openTables();
    let rebuilding = false;
    const rebuildStep = ({ stats }: Pass): Promise<void> =>
      events.withLedger(async (ledger) => {
        await this.rebuildSome(ledger, stats);
        rebuilding = ledger.rebuild !== undefined;
      });

    // Blocks are walked by one of two rules, never three: an unfinished rebuild goes first.
    rebuilding = this.found.ledger?.rebuild !== undefined;
    while (rebuilding) yield rebuildStep;
    yield async () => {
      if (!this.found.ledger) await events.addLedger(newLedger(keyTextOf(target), context.job));
      await events.withLedger((ledger) => {
        checkAgainst(ledger, target, request);
        if (ledger.rebuild) throw this.ruleChanged();
        adopt(ledger, target, context.job, this.found.repairs);
        this.rule = new Rule(ledger.rule);
        rebuilding = ledger.rebuild !== undefined;
      });
    };
    if (rebuilding) context.log.info(`Rebuilding ${target.name} from the kept events.`);
    while (rebuilding) yield rebuildStep;
  }

  take(chunk: Chunk): TakenChunk {
    return {
      lacksColumns: this.reader.observe(chunk),
      write: ({ stats }) => Promise.resolve(this.workFor(chunk, stats)),
    };
  }

  private workFor(chunk: Chunk, stats: PassStats): () => Promise<void> {
    const { reader, rule, tables } = this;
    const byStream = reader.read(chunk, rule.text.carry);
    const intake = new Intake(chunk, byStream, reader.timeColumn, this.request.now());
    return () =>
      tables.events.withLedger(async (ledger) => {
        if (ledger.rebuild || !sameRule(ledger.rule, rule.text)) throw this.ruleChanged();
        const horizon = horizonOf(ledger, this.target.options.keepEvents);
        const reviser = new Reviser(tables, ledger, stats.counts, this.request.context.signal);
        for await (const revisions of intake.revisions(tables.events, rule, horizon)) {
          await reviser.carryOut(revisions);
        }
        if (intake.newest > (ledger.newest ?? -Infinity)) ledger.newest = intake.newest;
        // Not the ledger's: another job that feeds the table says nothing of this one's source.
        if (intake.newest > (stats.sourceTime ?? -Infinity)) stats.sourceTime = intake.newest;
        stats.accepted = (stats.accepted ?? 0) + intake.taken;
        stats.changed ||= reviser.changed;
      });
  }

  finish(staged: StagedPass): Promise<RunOutcome> {
    const { incomplete, parts = [] } = staged.end;
    const isWhole = [{ incomplete }, ...parts].every((part) => part.incomplete === undefined);
    const readEnough = countsAsFresh(
      verdictOnRejections(staged.pass.stats, staged.maxRejectedRatio),
    );
    return concludeInPlace(this.request, staged, () =>
      this.tables.events.withLedger(async (ledger) => {
        const doubts = this.doubtsOnRule(ledger);
        // Events that a broken source has yet to give, or that a mended rule will need, must be kept.
        if (isWhole && readEnough && doubts.length === 0) await this.settle(ledger);
        return { verdicts: [...doubts, ...this.remarksOn(ledger)], size: ledger.events };
      }),
    );
  }

  private async openTables(): Promise<Tables> {
    const { request } = this;
    const writer = await RowWriter.open(sessionsLayout(this.description), request);
    const sessions = new SessionTable(request.store, writer);
    return (this.tables = { sessions, events: await EventStore.open(this.target.name, request) });
  }

  private async rebuildSome(ledger: Ledger, stats: PassStats): Promise<void> {
    const { rebuild } = ledger;
    if (!rebuild) return;
    const { tables } = this;
    const [rule, earlierRule] = [new Rule(ledger.rule), new Rule(rebuild.earlierRule)];
    const tails = await tables.events.tailsAfter(rebuild.after, KEYS_A_REBUILD_STEP);
    const reviser = new Reviser(tables, ledger, stats.counts, this.request.context.signal);
    await reviser.carryOut(tails.map((tail) => new Revision(tail, [], rule, earlierRule)));
    stats.changed ||= reviser.changed;
    if (tails.length === KEYS_A_REBUILD_STEP) rebuild.after = tails.at(-1)!.stream;
    else Object.assign(ledger, { rebuild: undefined, totals: await tables.sessions.count() });
  }

  private async settle(ledger: Ledger): Promise<void> {
    const { keepEvents } = this.target.options;
    ledger.settled = ledger.newest;
    if (keepEvents === undefined || ledger.settled === undefined || ledger.rebuild) return;
    const horizon = horizonOf(ledger, keepEvents);
    if (horizon - (ledger.pruned ?? -Infinity) < PRUNED_SHARE * parseDuration(keepEvents)) return;
    await this.tables.events.prune(horizon);
    ledger.pruned = horizon;
  }

  private doubtsOnRule({ states = [] }: Ledger): Verdict[] {
    const found = replacements(states, this.rule);
    if (!this.request.task.force) return found.map((pair) => verdictOnStates(pair, this.rule));
    for (const [added] of found) added.accepted = true;
    return [];
  }

  private remarksOn({ events, totals, rule }: Ledger): Verdict[] {
    if (events === 0 || totals.sessions > 0) return [];
    const reason = `No session yet: of ${counted(events, 'event')}, none has an active state (${listed(rule.active)}).`;
    return [{ status: 'SUCCESS', reason }];
  }

  private ruleChanged(): Error {
    return new Error(`Another job is rebuilding ${this.target.name}. Run this one again after it.`);
  }
}
