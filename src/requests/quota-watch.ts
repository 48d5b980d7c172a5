import type { Fetch } from '../job/fetch';
import { QuotaError } from './errors';

/**
 * A `fetch` for a job's code that notes a quota running out. The code may catch that error with all
 * others and go on, and what it then gives would be short in silence.
 */
export class QuotaWatch {
  usedUp?: QuotaError;
  readonly fetch: Fetch;

  constructor(fetch: Fetch) {
    this.fetch = (url, options) =>
      fetch(url, options).catch((error: unknown) => {
        if (error instanceof QuotaError) this.usedUp ??= error;
        throw error;
      });
  }
}
