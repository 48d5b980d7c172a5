import type { RunCounts } from '../../../protocol/outcome';
import type { StoredRow } from '../../../data/stores/table';
import type { Block } from './blocks';
import { carriedValue } from './carry';
import type { EventStore, Probe } from './event-store';
import type { StatusEvent } from './events';
import type { Ledger } from './ledger';
import type { Findings, Revision } from './revision';
import type { SessionTable } from './session-table';
import { StateTally } from './states';
import { addTo } from '../../../data/sessions/totals';
import type { Session } from './walk';

/** About how many blocks one round reads, which is what bounds memory. */
const BLOCKS_A_ROUND = 2000;

export interface Tables {
  events: EventStore;
  sessions: SessionTable;
}

/**
 * Carries out revisions inside a transaction, in rounds: each reads the blocks that all of them need
 * next, and writes what they found. Events in order need only their key's tail, and so one round.
 */
export class Reviser implements Findings {
  /** Whether any event or session is other than it was. */
  changed = false;
  private readonly states: StateTally;
  private readonly blocks: Block[] = [];
  private readonly deleted: StoredRow[] = [];
  private readonly updated: StoredRow[] = [];
  private readonly inserted: StoredRow[] = [];
  /** In a rebuild the table is asked, since it may have been emptied or edited. */
  private readonly doubted: StoredRow[] = [];

  constructor(
    private readonly tables: Tables,
    private readonly ledger: Ledger,
    private readonly counts: RunCounts,
    private readonly signal: AbortSignal,
  ) {
    this.states = new StateTally((ledger.states ??= []));
  }

  async carryOut(revisions: readonly Revision[]): Promise<void> {
    // How far each reads ahead: twice what it has just made use of.
    let going = revisions.map((revision) => ({ revision, reach: 1 }));
    while (going.length > 0) {
      this.signal.throwIfAborted();
      const share = Math.ceil(BLOCKS_A_ROUND / going.length);
      const asked = going.map(({ revision, reach }) => probesOf(revision, Math.min(reach, share)));
      const found = await this.tables.events.probe(asked.flat());
      let next = 0;
      going = going.flatMap(({ revision }, at) => {
        const used = this.advance(revision, found.slice(next, (next += asked[at]!.length)));
        return revision.needs === undefined ? [] : { revision, reach: 2 * used };
      });
      await this.flush();
    }
  }

  block(block: Block): void {
    this.blocks.push(block);
  }

  events(added: readonly StatusEvent[], removed: readonly StatusEvent[], repeated: number): void {
    for (const event of added) this.states.add(event);
    for (const event of removed) this.states.remove(event);
    this.ledger.events += added.length - removed.length;
    this.counts.duplicates += repeated;
    this.changed ||= added.length + removed.length > 0;
  }

  session(stream: string, before: Session | undefined, after: Session | undefined): void {
    const { sessions } = this.tables;
    if (before) this.count(before, -1);
    if (after) this.count(after, 1);
    if (!after) this.deleted.push(sessions.rowOf(stream, before!));
    else if (this.ledger.rebuild) this.doubted.push(sessions.rowOf(stream, after));
    else if (!before) this.inserted.push(sessions.rowOf(stream, after));
    else if (!looksTheSame(before, after)) this.updated.push(sessions.rowOf(stream, after));
  }

  /** Hands a revision the blocks that it needs, as far as they were read. Counts them. */
  private advance(revision: Revision, found: Block[][]): number {
    const { tail } = revision;
    const blocks = found.flat().sort((a, b) => a.until - b.until);
    let used = 0;
    for (const block of blocks) {
      const { needs } = revision;
      if (needs === undefined) break;
      // A rebuild asks for the dawn of time, and gets the oldest block that was not pruned.
      const isFirst = used === 0 && this.ledger.rebuild !== undefined;
      if (block.until < needs || (block.after >= needs && !isFirst)) continue;
      revision.take(block, this);
      used++;
    }
    const { needs } = revision;
    if (needs === undefined) return used;
    if (needs > tail.after || (this.ledger.rebuild && blocks.length === 0)) {
      revision.take(tail, this);
    } else if (used === 0) {
      throw new Error(
        `Some kept events are missing from ${this.tables.events.name}. Drop it and the sessions table to read the source again.`,
      );
    }
    return used;
  }

  private count({ tags, endState, start, last }: Session, sign: 1 | -1): void {
    addTo(this.ledger.totals, tags, sign, endState === null ? null : sign * (last - start));
  }

  private async flush(): Promise<void> {
    const { events, sessions } = this.tables;
    const { counts } = this;
    const ensured = await sessions.ensure(this.doubted.splice(0));
    const inserted = this.inserted.length + ensured.inserted;
    const updated = this.updated.length + ensured.updated;
    counts.inserted += inserted;
    counts.updated += updated;
    counts.deleted += this.deleted.length;
    this.changed ||= inserted + updated + this.deleted.length > 0;
    await sessions.delete(this.deleted.splice(0));
    await sessions.write('update', this.updated.splice(0));
    await sessions.write('insert', this.inserted.splice(0));
    await events.save(this.blocks.splice(0));
  }
}

/** A run of blocks from where it stands, for dense work, and a few at each later event, for sparse. */
function probesOf(revision: Revision, reach: number): Probe[] {
  const { stream, after } = revision.tail;
  const { needs } = revision;
  if (needs === undefined || needs > after) return [];
  const later = revision.upcoming(reach).filter((time, at) => at > 0 && time <= after);
  return [
    { stream, time: needs, limit: reach },
    ...later.map((time) => ({ stream, time, limit: 2 })),
  ];
}

function looksTheSame(a: Session, b: Session): boolean {
  return (
    a.events === b.events &&
    a.endState === b.endState &&
    (a.endState === null || a.last === b.last) &&
    a.tags.join() === b.tags.join() &&
    a.carried.every((held, at) => carriedValue(held) === carriedValue(b.carried[at] ?? null))
  );
}
