// What one request reads from the data store. The pages that it asks for at once go as one question,
// so they see one release, take one place among the reads, and are given up together.
import type { IncomingMessage } from 'node:http';
import DataLoader from 'dataloader';
import type { ChangesPage, ChangesRequest } from '../protocol/changes';
import {
  viewOf,
  type AnyPage,
  type PageRequest,
  type RowsPage,
  type RowsRequest,
  type TableView,
} from '../protocol/rows';
import type { DataReader } from '../scheduler/threads/data-reader';
import type { Party } from '../scheduler/threads/lanes';
import { hasRole, type Caller } from './auth';
import { HttpError } from './http';
import type { RateLimits } from './rate-limits';
import { idOf, type Tables } from './tables';
import type { TablesCache } from './tables-cache';

/** How many reads without a token may be under way: of one address on one table, and of all. */
const MOST_ANONYMOUS = { own: 100, all: 1000 };

export type Asker = Omit<Party, 'tables'>;

export function askerOf(
  caller: Caller | undefined,
  request: IncomingMessage,
  rates: RateLimits,
): Asker {
  return hasRole(caller, 'viewer')
    ? { lane: 'viewers', caller: caller!.name }
    : { lane: 'strangers', caller: rates.addressOf(request) };
}

export class Reads {
  private known?: Promise<Tables>;
  private loader?: DataLoader<PageRequest, AnyPage>;
  private spent = 0;
  private queue: Promise<AnyPage[]> = Promise.resolve([]);
  private underWay?: AbortController;
  private isOver = false;

  constructor(
    private readonly services: { reader: DataReader; tables: TablesCache },
    private readonly asker: Asker,
  ) {}

  /** The same throughout the request. */
  tables(): Promise<Tables> {
    return (this.known ??= this.services.tables.get());
  }

  rows(view: TableView, rows: RowsRequest, copies: number): Promise<RowsPage> {
    return this.page({ view, rows, copies }) as Promise<RowsPage>;
  }

  changes(changes: ChangesRequest, copies: number): Promise<ChangesPage> {
    return this.page({ changes, copies }) as Promise<ChangesPage>;
  }

  /** For another request of the same caller. */
  anew(): Reads {
    return new Reads(this.services, this.asker);
  }

  /** The request has been answered, refused or abandoned. */
  end(): void {
    this.isOver = true;
    this.underWay?.abort();
  }

  private page(request: PageRequest): Promise<AnyPage> {
    // One page that fails fails the whole answer, so those after it are not read.
    this.loader ??= new DataLoader(
      (pages) => (this.queue = this.queue.then(() => this.read(pages))),
      {
        cache: false,
      },
    );
    return this.loader.load(request);
  }

  private async read(requests: readonly PageRequest[]): Promise<AnyPage[]> {
    const tableOf = (page: PageRequest): TableView['jobs'][number]['table'] =>
      viewOf(page).jobs[0]!.table;
    const answers = new Map<PageRequest, AnyPage>();
    // A watched table may be in a database of its own.
    for (const place of new Set(requests.map((page) => tableOf(page).urlInJob))) {
      const pages = requests.filter((page) => tableOf(page).urlInJob === place);
      const party = { ...this.asker, tables: pages.map((page) => idOf(tableOf(page))) };
      this.refuseIfCrowded(party);
      const { signal } = (this.underWay = new AbortController());
      if (this.isOver) this.underWay.abort();
      const found = await this.services.reader
        .ask('pages', { pages, spent: this.spent }, tableOf(pages[0]!), { party, signal })
        .finally(() => (this.underWay = undefined));
      for (const [at, page] of pages.entries()) {
        answers.set(page, found[at]!);
        this.spent += found[at]!.bytes * page.copies;
      }
    }
    return requests.map((page) => answers.get(page)!);
  }

  private refuseIfCrowded(party: Party): void {
    if (party.lane !== 'strangers') return;
    const { own, all } = this.services.reader.lanes.backlogOf(party);
    if (own < MOST_ANONYMOUS.own && all < MOST_ANONYMOUS.all) return;
    const message = 'Too many requests for rows are waiting already. Try again in a moment.';
    throw new HttpError(429, 'RATE_LIMITED', message, { 'retry-after': '1' });
  }
}
