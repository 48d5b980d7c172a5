// Lets a test see each statement as the fragments that it was built from, whatever its spelling.
import type { Alias, Sql } from '../../../src/data/sql';
import { DataStore } from '../../../src/data/stores/store';

export interface Statement {
  store: DataStore;
  text: string;
  /** Whether it is about such rows, as those of a plan. */
  names: (alias: Alias) => boolean;
  /** Carries it out, once. */
  run: () => Promise<unknown>;
}

/** Calls `watch` before each statement of any store, until mocks are restored. */
export function watchStatements(watch: (statement: Statement) => unknown) {
  for (const method of ['run', 'select'] as const) {
    const original: any = DataStore.prototype[method];
    jest.spyOn(DataStore.prototype, method).mockImplementation(async function (
      this: DataStore,
      statement: Sql,
      ...rest: unknown[]
    ) {
      let result;
      const run = () => (result ??= original.call(this, statement, ...rest));
      const names = (alias: Alias) => statement.pieces.includes(alias.pieces[0]!);
      await watch({ store: this, text: this.spell(statement), names, run });
      return run();
    } as any);
  }
}
