import type { FromReader, ReaderQuestions } from '../../protocol/messages';
import type { Thread, Threads } from './threads';

/** The question was wrong. Its words are safe to show to whoever asked. */
export class QueryRefused extends Error {}

type Waiting = Map<number, (reply: FromReader) => void>;

/** Asks a worker about the data store, which the main thread never opens. */
export class DataReader {
  private session?: Promise<{ thread: Thread; waiting: Waiting }>;
  private asked = 0;
  private answered = 0;

  constructor(
    private readonly threads: Threads,
    private readonly dataUrl: string,
  ) {}

  /** The questions that wait for an answer. */
  get backlog(): number {
    return this.asked - this.answered;
  }

  async ask<Type extends keyof ReaderQuestions>(
    type: Type,
    input: ReaderQuestions[Type]['input'],
  ): Promise<ReaderQuestions[Type]['answer']> {
    const question = { id: ++this.asked, type, dataUrl: this.dataUrl, input };
    const reply = await this.replyTo(question).finally(() => this.answered++);
    if ('answer' in reply) return reply.answer as ReaderQuestions[Type]['answer'];
    throw reply.callersFault ? new QueryRefused(reply.error) : new Error(reply.error);
  }

  async close(): Promise<void> {
    await (await this.session)?.thread.terminate();
  }

  private async replyTo(question: { id: number }): Promise<FromReader> {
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
