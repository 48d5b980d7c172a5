import type { IncomingMessage } from 'node:http';
import { HttpError } from './http';

const WINDOW_SECONDS = 10;

export interface RateSettings {
  /** Requests a second without a token, from one address. */
  strangers: number;
  /** Pings a second, for one job. */
  pings: number;
  /** Wrong tokens a second, from one address. */
  wrongTokens: number;
  /** Take the caller's address from the proxy in front. */
  trustProxy: boolean;
}

/** Counts by key, and forgets everything each window, so anonymous callers can't make it grow. */
class Allowance {
  private readonly used = new Map<string, number>();
  private windowEndsAt = 0;

  constructor(
    private readonly perSecond: number,
    private readonly what: string,
    private readonly now: () => number,
  ) {}

  take(key: string, amount: number): void {
    const now = this.now();
    // The clock may have been set back.
    if (now >= this.windowEndsAt || now < this.windowEndsAt - WINDOW_SECONDS * 1000) {
      this.used.clear();
      this.windowEndsAt = now + WINDOW_SECONDS * 1000;
    }
    const used = (this.used.get(key) ?? 0) + amount;
    const allowed = this.perSecond * WINDOW_SECONDS;
    if (used <= allowed) return void this.used.set(key, used);
    const wait = Math.ceil((this.windowEndsAt - now) / 1000);
    const message = `Too many ${this.what}: the limit is ${allowed} in ${WINDOW_SECONDS} seconds. Try again in ${wait}.`;
    throw new HttpError(429, 'RATE_LIMITED', message, { 'retry-after': String(wait) });
  }
}

/** Each method counts one event, and throws if that was one too many. A viewer is never limited. */
export class RateLimits {
  private readonly anonymousRequests: Allowance;
  private readonly pings: Allowance;
  private readonly wrongTokens: Allowance;

  constructor(
    private readonly settings: RateSettings,
    now: () => number,
  ) {
    this.anonymousRequests = new Allowance(settings.strangers, 'requests without a token', now);
    this.pings = new Allowance(settings.pings, 'pings for this job', now);
    this.wrongTokens = new Allowance(settings.wrongTokens, 'wrong tokens', now);
  }

  anonymous(request: IncomingMessage, weight = 1): void {
    this.anonymousRequests.take(this.addressOf(request), weight);
  }

  ping(job: string): void {
    this.pings.take(job, 1);
  }

  wrongToken(request: IncomingMessage): void {
    this.wrongTokens.take(this.addressOf(request), 1);
  }

  addressOf({ headers, socket }: IncomingMessage): string {
    // Only the last entry is the proxy's own word. The caller wrote the others.
    const forwarded =
      this.settings.trustProxy &&
      String(headers['x-forwarded-for'] ?? '')
        .split(',')
        .at(-1);
    return (forwarded || (socket.remoteAddress ?? '')).trim();
  }
}
