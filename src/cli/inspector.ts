import type { FromInspector, InspectorQuestions } from '../protocol/inspection';
import type { Thread, Threads } from '../scheduler/threads/threads';

/** Asks a worker one question at a time. One that hangs or dies is replaced. */
export class Inspector {
  private thread?: Thread;

  constructor(
    private readonly threads: Threads,
    private readonly patienceMs: number,
  ) {}

  async ask<Type extends keyof InspectorQuestions>(
    type: Type,
    input: InspectorQuestions[Type]['input'],
  ): Promise<InspectorQuestions[Type]['answer']> {
    this.thread ??= await this.threads.start('inspect');
    const result = await this.thread.ask({ type, input }, this.patienceMs);
    if (typeof result === 'string') {
      this.thread = undefined;
      throw new Error(`The worker that looked at it ${result}.`);
    }
    const reply = result[0] as FromInspector;
    if ('error' in reply) throw new Error(reply.error);
    return reply.answer as InspectorQuestions[Type]['answer'];
  }

  async close(): Promise<void> {
    await this.thread?.terminate();
    this.thread = undefined;
  }
}
