// Decides which reads of the data store run at once. Callers with a token, callers without, their
// downloads and Freshet's own upkeep each have a lane, so none waits for another. Within a lane, one
// caller or one table may take only some of the places, and the others overtake those that wait.

export interface Party {
  lane: string;
  /** A token's name, or an address. */
  caller: string;
  tables: readonly string[];
}

/** How many reads may run: in a lane, of one caller or one table, and of one caller on one table. */
export interface Places {
  all: number;
  each: number;
  pair: number;
}

interface Waiter {
  claims: Claim[];
  admit: () => void;
}
type Claim = readonly [name: string, most: number];

export class Lanes {
  private readonly running = new Map<string, number>();
  private readonly present = new Map<string, number>();
  private readonly waiters = new Set<Waiter>();

  /** How many of a caller's reads wait or run: the most on one of these tables, and those of its lane. */
  backlogOf({ lane, caller, tables }: Party): { own: number; all: number } {
    const count = (...parts: string[]): number => this.present.get(nameOf(lane, ...parts)) ?? 0;
    return { own: Math.max(0, ...tables.map((table) => count(caller, table))), all: count() };
  }

  /**
   * Does the work once it has a place, and keeps that until the work has ended. `withdraw` takes a
   * read out of the queue, if it is still there, and it then never settles.
   */
  run<Result>(
    party: Party,
    places: Places,
    work: () => Promise<Result>,
  ): { result: Promise<Result>; withdraw: () => void } {
    const claims = claimsOf(party, places);
    const waiter: Waiter = { claims, admit: () => undefined };
    const result = new Promise<void>((admit) => (waiter.admit = admit)).then(work).finally(() => {
      add(this.running, claims, -1);
      add(this.present, claims, -1);
      this.waiters.forEach((other) => this.offerPlace(other));
    });
    add(this.present, claims, 1);
    this.waiters.add(waiter);
    this.offerPlace(waiter);
    const withdraw = (): void => {
      if (this.waiters.delete(waiter)) add(this.present, claims, -1);
    };
    return { result, withdraw };
  }

  private offerPlace(waiter: Waiter): void {
    if (waiter.claims.some(([name, most]) => (this.running.get(name) ?? 0) >= most)) return;
    this.waiters.delete(waiter);
    add(this.running, waiter.claims, 1);
    waiter.admit();
  }
}

const nameOf = (...parts: string[]): string => parts.join('\0');

function claimsOf({ lane, caller, tables }: Party, { all, each, pair }: Places): Claim[] {
  return [
    ...[...new Set(tables)].flatMap((table): Claim[] => [
      [nameOf(lane, caller, table), pair],
      [nameOf(lane, '', '', table), each],
    ]),
    [nameOf(lane, caller), each],
    [lane, all],
  ];
}

function add(counts: Map<string, number>, claims: readonly Claim[], amount: number): void {
  for (const [name] of claims) {
    const count = (counts.get(name) ?? 0) + amount;
    if (count === 0) counts.delete(name);
    else counts.set(name, count);
  }
}
