import type { TableDescription } from '../../job/description';
import type { FromReader, ReaderQuestions } from '../../protocol/messages';
import type { Thread, Threads } from './threads';

/** The question was wrong. Its words are safe to show to whoever asked. */
export class QueryRefused extends Error {}

/** The table gave no answer in time. These words too are safe to show. */
export class QueryTimedOut extends Error {}

type Waiting = Map<number, (reply: FromReader) => void>;

/** Asks a worker about the data store, which the main thread never opens. */
export class DataReader {
  private session?: Promise<{ thread: Thread; waiting: Waiting }>;
  private asked = 0;
  private readonly backlogs = new Map<string, number>();
  private closed = false;

  constructor(
    private readonly threads: Threads,
    private readonly dataUrl: string,
    private readonly watchedUrlOf: (job: string) => string | undefined = () => undefined,
  ) {}

  /** How many pages of a table are awaited. */
  backlogOf(table: string): number {
    return this.backlogs.get(table) ?? 0;
  }

  /** Counts a page in its table's backlog until it has come. */
  awaiting<Page>(table: string, page: Promise<Page>): Promise<Page> {
    const add = (count: number): void =>
      void this.backlogs.set(table, this.backlogOf(table) + count);
    add(1);
    return page.finally(() => add(-1));
  }

  /** `about` is needed where the question may be about a watched table, which may be in another database. */
  async ask<Type extends keyof ReaderQuestions>(
    type: Type,
    input: ReaderQuestions[Type]['input'],
    about?: TableDescription,
  ): Promise<ReaderQuestions[Type]['answer']> {
    const question = { id: ++this.asked, type, dataUrl: this.urlOf(about), input };
    const reply = await this.replyTo(question);
    if ('answer' in reply) return reply.answer as ReaderQuestions[Type]['answer'];
    if (reply.outOfTime) throw new QueryTimedOut(reply.error);
    throw reply.callersFault ? new QueryRefused(reply.error) : new Error(reply.error);
  }

  async close(): Promise<void> {
    this.closed = true;
    await (await this.session)?.thread.terminate();
  }

  private urlOf(table?: TableDescription): string {
    const url = table?.urlInJob === undefined ? this.dataUrl : this.watchedUrlOf(table.urlInJob);
    if (url !== undefined) return url;
    throw new Error(
      `This instance has no valid file for the job ${table?.urlInJob}, which says where its table is.`,
    );
  }

  private async replyTo(question: { id: number }): Promise<FromReader> {
    if (this.closed) throw new Error('The server is shutting down.');
    const { thread, waiting } = await (this.session ??= this.start());
    return new Promise<FromReader>((resolve) => {
      waiting.set(question.id, resolve);
      thread.worker.postMessage(question);
    }).finally(() => waiting.delete(question.id));
  }

  private async start(): Promise<{ thread: Thread; waiting: Waiting }> {
    const thread = await this.threads.start('read').catch((error: unknown) => {
      this.session = undefined;
      throw error;
    });
    const waiting: Waiting = new Map();
    thread.worker.on('message', (reply: FromReader) => waiting.get(reply.id)?.(reply));
    void thread.ended.then((cause) => {
      this.session = undefined;
      const error = `The worker that reads the data store ${cause}.`;
      waiting.forEach((settle, id) => settle({ id, error, callersFault: false }));
    });
    return { thread, waiting };
  }
}
