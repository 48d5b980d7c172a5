import type { FromReader, ToReader } from '../../protocol/messages';
import type { NativeGate } from '../../protocol/native-gate';
import { messageOf } from '../../support/errors';
import { Redactor } from '../../support/secrets';
import { openStore } from '../stores/open';
import type { DataStore } from '../stores/store';
import { tableRows } from './rows';
import { tableStatistics } from './statistics';
import { InvalidQuery } from './invalid-query';

/** Answers questions about the data store, one at a time. */
export class Answers {
  private readonly redactor = new Redactor(process.env);
  private kept?: { url: string; store: DataStore };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly gate: NativeGate) {}

  to(question: ToReader): Promise<FromReader> {
    const { id } = question;
    const reply = this.queue
      .then(() => this.answer(question))
      .then(
        (answer) => ({ id, answer }),
        (error: unknown) => ({
          id,
          error: this.redactor.redact(messageOf(error)),
          callersFault: error instanceof InvalidQuery,
        }),
      );
    this.queue = reply;
    return reply;
  }

  async close(): Promise<void> {
    const store = this.kept?.store;
    this.kept = undefined;
    // It may be closed because it is broken.
    await store?.close().catch(() => {});
  }

  private async answer(question: ToReader): Promise<unknown> {
    const url = question.dataUrl;
    if (this.kept?.url === url) {
      try {
        return await ask(this.kept.store, question);
      } catch (error) {
        // Any other failure may be a connection that the server dropped while it was idle.
        if (error instanceof InvalidQuery) throw error;
      }
    }
    await this.close();
    this.redactor.addFromUrl(url);
    const store = await openStore(url, { gate: this.gate, readOnly: true });
    this.kept = { url, store };
    try {
      return await ask(store, question);
    } finally {
      // A file costs little to open, and may be made or replaced at any time.
      if (store.dialect === 'sqlite') await this.close();
    }
  }
}

function ask(store: DataStore, question: ToReader): Promise<unknown> {
  switch (question.type) {
    case 'statistics':
      return tableStatistics(store, question.input.table);
    case 'rows':
      return tableRows(store, question.input.tables, question.input);
    default:
      throw new Error(`The reader has no answer to '${question.type}'.`);
  }
}
