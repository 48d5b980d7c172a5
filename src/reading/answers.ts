import { MINUTE, SECOND } from '../job/duration';
import type { FromReader, ToReader } from '../protocol/messages';
import type { NativeGate } from '../protocol/native-gate';
import { messageOf } from '../support/errors';
import { Redactor } from '../support/secrets';
import { hostOf } from '../data/stores/host';
import { openStore } from '../data/stores/open';
import type { DataStore } from '../data/stores/store';
import { tidy } from '../sync/tidy';
import { dataStates } from './data-state';
import { InvalidQuery } from './invalid-query';
import { tableChanges } from './journal/changes';
import { Lanes, OutOfTime } from './lanes';
import { tableRows } from './rows';
import { tableStatistics } from './statistics';

/** Somebody waits for a page. Nobody does for a count, which may scan a large table. */
const PAGE_LIMIT_MS = 15 * SECOND;
const COUNT_LIMIT_MS = 10 * MINUTE;

/** Answers questions about the data store. */
export class Answers {
  private readonly redactor = new Redactor(process.env);
  private readonly lanes: Lanes;

  constructor(private readonly gate: NativeGate) {
    this.lanes = new Lanes(gate);
  }

  async to(question: ToReader): Promise<FromReader> {
    const { id, dataUrl: url } = question;
    const paged = pagedTable(question);
    this.redactor.addFromUrl(url);
    try {
      const answer = await this.lanes.run({
        url,
        lane: paged === undefined ? question.type : `pages of ${paged}`,
        limitMs: paged === undefined ? COUNT_LIMIT_MS : PAGE_LIMIT_MS,
        read: (store) => ask(store, question, this.gate),
      });
      return { id, answer };
    } catch (error) {
      return {
        id,
        error: this.redactor.redact(messageOf(error)),
        callersFault: error instanceof InvalidQuery,
        outOfTime: error instanceof OutOfTime,
      };
    }
  }
}

function pagedTable({ type, input }: ToReader): string | undefined {
  if (type === 'rows') return input.tables[0]?.name;
  return type === 'changes' ? input.jobs[0]?.table.name : undefined;
}

function ask(store: DataStore, question: ToReader, gate: NativeGate): Promise<unknown> {
  switch (question.type) {
    case 'statistics':
      return tableStatistics(store, question.input.table);
    case 'writes':
      return hostOf(store).then((host) => host.writes(question.input.table));
    case 'rows':
      return tableRows(store, question.input.tables, question.input);
    case 'states':
      return dataStates(store, question.input.jobs);
    case 'changes':
      return tableChanges(store, question.input);
    case 'tidy':
      return tidy(store, question.input, () =>
        openStore(question.dataUrl, { gate, patienceMs: SECOND }),
      );
  }
}
