import { isDeepStrictEqual } from 'node:util';
import { cut, isTail, type Block } from './blocks';
import { mergeEvents, type StatusEvent } from './events';
import type { Rule } from './rule';
import { compareSessions, walk, type Session, type Standing, type Walk } from './walk';

/** Takes what a revision finds. */
export interface Findings {
  block(block: Block): void;
  /** A session as it was and as it is now. The two may be equal, and one may be absent. */
  session(stream: string, before: Session | undefined, after: Session | undefined): void;
  events(added: readonly StatusEvent[], removed: readonly StatusEvent[], repeated: number): void;
}

/**
 * Works new events, or a new rule, into one key's blocks, oldest first. Each block that it needs is
 * walked as it was and as it is now, and the difference is what the sessions table must follow.
 */
export class Revision {
  /** A time in the block that it needs next. Undefined once it is done. */
  needs: number | undefined;
  private taken = 0;
  /** The standing that the next block now begins in, where that may not be the stored one. */
  private standing?: Standing;
  /** A session that has ended in one of the two walks, and is still open in the other. */
  private waiting: { before?: Session; after?: Session } = {};

  /** `news` are in order. With `earlierRule`, which the blocks were walked by, it takes them all. */
  constructor(
    readonly tail: Block,
    private readonly news: readonly StatusEvent[],
    private readonly rule: Rule,
    private readonly earlierRule?: Rule,
  ) {
    this.needs = earlierRule ? Number.MIN_SAFE_INTEGER : news[0]?.[0];
  }

  /** The times of the next new events. */
  upcoming(count: number): number[] {
    return this.news.slice(this.taken, this.taken + count).map((event) => event[0]);
  }

  take(block: Block, findings: Findings): void {
    const { rule, earlierRule } = this;
    const from = this.taken;
    while (this.taken < this.news.length && this.news[this.taken]![0] <= block.until) this.taken++;
    const removed = earlierRule ? block.events.filter(([time]) => rule.excludes(time)) : [];
    const kept =
      removed.length > 0 ? block.events.filter(([time]) => !rule.excludes(time)) : block.events;
    const { events, added, changedAt } = mergeEvents(kept, this.news.slice(from, this.taken));
    findings.events(added, removed, this.taken - from - added.length);

    const standing = this.standing ?? this.underRule(block.standing);
    const moved = standing !== block.standing && !isDeepStrictEqual(standing, block.standing);
    let before: Walk;
    let after: Walk;
    if (earlierRule || moved || block.events.length === 0) {
      before = walk(earlierRule ?? rule, block.standing, block.events);
      after = walk(rule, standing, events);
    } else if (changedAt < Infinity) {
      const fork = events.findIndex((event) => event[0] >= changedAt);
      const shared = walk(rule, standing, events.slice(0, fork)).standing;
      before = walk(rule, shared, block.events.slice(fork));
      after = walk(rule, shared, events.slice(fork));
    } else return this.moveOn(block, undefined);

    if (moved || changedAt < Infinity || removed.length > 0 || isTail(block)) {
      const { stream, until, stored, unread } = block;
      const end = after.standing;
      const revised = { stream, after: block.after, until, standing, events, stored, unread, end };
      for (const piece of cut(revised, rule)) findings.block(piece);
    }
    this.compare(before, after, isTail(block), findings);
    const goesOn =
      !isTail(block) && (earlierRule || !isDeepStrictEqual(before.standing, after.standing));
    this.moveOn(block, goesOn ? after.standing : undefined);
  }

  private moveOn(block: Block, standing: Standing | undefined): void {
    this.standing = standing;
    this.needs = standing ? block.until + 1 : this.news[this.taken]?.[0];
  }

  /** A key's oldest block begins in a session if earlier ones were pruned. That keeps what it can. */
  private underRule(standing: Standing): Standing {
    const earlier = this.earlierRule?.text.carry;
    if (!earlier || typeof standing === 'string') return standing;
    const carried = this.rule.text.carry.map(({ slot, take }) => {
      const at = earlier.findIndex((other) => other.slot === slot && other.take === take);
      return standing.carried[at] ?? null;
    });
    return { ...standing, carried };
  }

  private compare(before: Walk, after: Walk, isLast: boolean, findings: Findings): void {
    const { stream } = this.tail;
    const olds = sessionsOf(before, this.waiting.before, isLast);
    const news = sessionsOf(after, this.waiting.after, isLast);
    this.waiting = {};
    const isOpenIn = ({ standing }: Walk, session: Session): boolean =>
      typeof standing !== 'string' && compareSessions(standing, session) === 0;

    for (let o = 0, n = 0; o < olds.length || n < news.length;) {
      const old = olds[o];
      const now = news[n];
      const order = !old ? 1 : !now ? -1 : compareSessions(old, now);
      if (order === 0) findings.session(stream, old, now);
      else if (order < 0 && isOpenIn(after, old!)) this.waiting.before = old;
      else if (order < 0) findings.session(stream, old, undefined);
      else if (isOpenIn(before, now!)) this.waiting.after = now;
      else findings.session(stream, undefined, now);
      if (order <= 0) o++;
      if (order >= 0) n++;
    }
  }
}

function sessionsOf(walked: Walk, waiting: Session | undefined, withOpen: boolean): Session[] {
  const { closed, standing } = walked;
  const sessions = waiting ? [waiting, ...closed] : closed;
  return withOpen && typeof standing !== 'string' ? [...sessions, standing] : sessions;
}
