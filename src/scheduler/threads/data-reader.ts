import type { TableDescription } from '../../job/description';
import { MINUTE, SECOND } from '../../job/duration';
import type { FromReader, ReaderQuestion, ReaderQuestions } from '../../protocol/messages';
import { AnswerTooLarge, InvalidQuery } from '../../protocol/rows';
import { Lanes, type Party, type Places } from './lanes';
import { ReaderThreads, type ReaderThread } from './reader-threads';
import type { Threads } from './threads';

/** The table gave no answer in time. The words are safe to show to whoever asked. */
export class QueryTimedOut extends Error {}

/** Whoever asked has gone. */
export class GivenUp extends Error {}

type Question = keyof ReaderQuestions;

/** Somebody waits for a page. Nobody does for a count, which may scan a large table. */
const RULES: Record<'page' | 'download' | 'upkeep', { limitMs: number; places: Places }> = {
  page: { limitMs: 15 * SECOND, places: { all: 8, each: 6, pair: 4 } },
  download: { limitMs: 10 * MINUTE, places: { all: 2, each: 1, pair: 1 } },
  upkeep: { limitMs: 10 * MINUTE, places: { all: 1, each: 1, pair: 1 } },
};
const PAGES: Question[] = ['pages', 'rows', 'changes', 'columns'];

export interface Asking {
  /** Default: Freshet itself, in a lane for each kind of question. */
  party?: Party;
  signal?: AbortSignal;
  limitMs?: number;
}

/** Asks workers about the data store, which the main thread never opens. */
export class DataReader {
  readonly lanes = new Lanes();
  private readonly threads: ReaderThreads;
  private asked = 0;

  constructor(
    threads: Threads,
    private readonly dataUrl: string,
    private readonly watchedUrlOf: (job: string) => string | undefined = () => undefined,
  ) {
    this.threads = new ReaderThreads(threads);
  }

  /**
   * `about` is needed where the question may be about a watched table, which may be in another
   * database. The time limit includes the wait for a place. A read that is given up is cancelled.
   */
  async ask<Type extends Question>(
    type: Type,
    input: ReaderQuestions[Type]['input'],
    about?: TableDescription,
    asking: Asking = {},
  ): Promise<ReaderQuestions[Type]['answer']> {
    const id = (this.asked = (this.asked % 2 ** 30) + 1);
    const question = { id, type, dataUrl: this.urlOf(about), input } as ReaderQuestion;
    const reply = await this.replyTo(question, asking);
    if ('answer' in reply) return reply.answer as ReaderQuestions[Type]['answer'];
    const Failure = reply.tooLarge ? AnswerTooLarge : reply.callersFault ? InvalidQuery : Error;
    throw new Failure(reply.error);
  }

  close(): Promise<void> {
    return this.threads.close();
  }

  private urlOf(table?: TableDescription): string {
    const url = table?.urlInJob === undefined ? this.dataUrl : this.watchedUrlOf(table.urlInJob);
    if (url !== undefined) return url;
    throw new Error(
      `This instance has no valid file for the job ${table?.urlInJob}, which says where its table is.`,
    );
  }

  private replyTo(question: ReaderQuestion, asking: Asking): Promise<FromReader> {
    const { id, type, dataUrl } = question;
    const rules = RULES[PAGES.includes(type) ? 'page' : type === 'download' ? type : 'upkeep'];
    const {
      party = { lane: type, caller: '', tables: [] },
      signal,
      limitMs = rules.limitMs,
    } = asking;
    const blocks = type === 'download' || /^\s*sqlite:/i.test(dataUrl);
    const gone = (): Error => new GivenUp('The request was given up.');
    if (signal?.aborted) return Promise.reject(gone());

    return new Promise((resolve, reject) => {
      let failure: Error | undefined;
      let reading: ReaderThread | undefined;
      // A read keeps its place until its worker has stopped it, though its caller is told at once.
      const { result, withdraw } = this.lanes.run(party, rules.places, () =>
        this.threads.use(blocks, (thread) =>
          failure ? Promise.reject(failure) : (reading = thread).ask(question, blocks),
        ),
      );
      const stopWatching = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', onAbort);
      };
      const giveUp = (why: Error): void => {
        stopWatching();
        withdraw();
        reading?.giveUp(id);
        reject((failure = why));
      };
      const onAbort = (): void => giveUp(gone());
      const timer = setTimeout(() => {
        const words = `The table gave no answer within ${limitMs / 1000} seconds. It may be locked, or a filter may need an index.`;
        giveUp(new QueryTimedOut(words));
      }, limitMs);
      signal?.addEventListener('abort', onAbort);
      void result.then(resolve, reject).finally(stopWatching);
    });
  }
}
