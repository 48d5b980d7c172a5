import type { FromReader, ReaderQuestion, ReaderQuestions } from '../protocol/messages';
import type { NativeGate } from '../protocol/native-gate';
import {
  AnswerTooLarge,
  InvalidQuery,
  type PageRequest,
  type ShownType,
  type TableView,
} from '../protocol/rows';
import { messageOf } from '../support/errors';
import { Redactor } from '../support/secrets';
import { hostOf } from '../data/stores/open';
import type { DataStore } from '../data/stores/store';
import { Connections, Errand } from './connections';
import { dataStates } from './data-state';
import { writeDownload } from './download';
import { indexAdvice } from './index-advice';
import { inspect, Inspections } from './inspection';
import { tableChanges } from './journal/changes';
import { readPages } from './pages';
import { tableRows } from './rows';
import { shownColumns, withColumns } from './shown';
import { tableStatistics } from './statistics';

/** The one question that writes, which is why a reader doesn't answer it itself. */
type Tidy = (
  store: DataStore,
  input: ReaderQuestions['tidy']['input'],
  url: string,
) => Promise<null>;

/** Answers questions about the data store. */
export class Answers {
  private readonly redactor = new Redactor(process.env);
  private readonly urls = new Set<string>();
  private readonly connections: Connections;
  private readonly inspections = new Inspections();
  private readonly errands = new Map<number, Errand>();

  constructor(
    gate: NativeGate,
    private readonly tidy: Tidy,
  ) {
    this.connections = new Connections(gate);
  }

  async to(question: ReaderQuestion): Promise<FromReader> {
    const { id, dataUrl: url, givenUp } = question;
    if (!this.urls.has(url)) this.redactor.addFromUrl(url);
    this.urls.add(url);
    const errand = new Errand(
      tablesIn(question),
      givenUp && (() => Atomics.load(givenUp, 0) === id),
    );
    this.errands.set(id, errand);
    try {
      // A download that has begun can't begin again.
      const beforeRetry =
        question.type === 'download' ? undefined : () => this.inspections.forget();
      const read = (store: DataStore): Promise<unknown> => this.ask(store, question);
      return { id, answer: await this.connections.run(url, errand, read, beforeRetry) };
    } catch (error) {
      return {
        id,
        error: this.redactor.redact(messageOf(error)),
        callersFault: error instanceof InvalidQuery,
        tooLarge: error instanceof AnswerTooLarge,
      };
    } finally {
      this.errands.delete(id);
    }
  }

  giveUp(id: number): void {
    this.errands.get(id)?.giveUp();
  }

  private ask(store: DataStore, { type, input, dataUrl }: ReaderQuestion): Promise<unknown> {
    switch (type) {
      case 'statistics':
        return tableStatistics(store, input.table);
      case 'writes':
        return hostOf(store).then((host) => host.writes(input.table));
      case 'states':
        return dataStates(store, input.jobs);
      case 'columns':
        return columnsIn(store, input.views);
      case 'indexAdvice':
        return indexAdvice(store, input);
      case 'pages':
        return readPages(store, input, this.inspections.of(dataUrl));
      case 'rows':
        return tableRows(store, input.tables, input);
      case 'changes':
        return tableChanges(store, input);
      case 'download':
        return writeDownload(store, input);
      case 'tidy':
        return this.tidy(store, input, dataUrl);
    }
  }
}

/** Those that a caller of the API keeps in use. */
function tablesIn({ type, input }: ReaderQuestion): string[] {
  if (type !== 'pages' && type !== 'download') return [];
  const viewsIn = (page: PageRequest): TableView[] =>
    'rows' in page
      ? [page.view, ...(page.rows.children ?? []).map(({ view }) => view)]
      : [page.changes];
  const views = type === 'pages' ? input.pages.flatMap(viewsIn) : [input.view];
  return views.map(({ jobs }) => jobs[0]!.table.name);
}

async function columnsIn(store: DataStore, views: readonly TableView[]): Promise<ShownType[][]> {
  const all: ShownType[][] = [];
  for (const view of views) {
    const absent = { name: '', ours: false, columns: [], uniqueKeys: [] };
    const inspection = (await inspect(store, view)) ?? { shape: absent, written: {} };
    const shown = shownColumns(withColumns(view, inspection), inspection.shape);
    all.push(shown.map(({ name, type }) => ({ name, type })));
  }
  return all;
}
