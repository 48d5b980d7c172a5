import { InvalidQuery } from '../../protocol/rows';
import type { JsonObject } from '../../support/json';
import { clipped, listed } from '../../support/words';
import type { Sql } from '../../data/sql';
import type { DataStore } from '../../data/stores/store';
import { findColumn } from '../../data/table/fixed-columns';
import { conditionOf, equalities } from '../filters';
import { fieldIn, type Slot, type Stretch } from './entries';

/** `key` must name every column of the job's key. Those of its scope may be left out. */
export function keyCondition(
  store: DataStore,
  { layout, columns: slots }: Pick<Stretch, 'layout' | 'columns'>,
  key: JsonObject,
): Sql {
  const own = layout.key.map((at) => layout.columns[at]!);
  const given = Object.keys(key).map((name) => ({ name }));
  const stray = given.find(({ name }) => !findColumn([...own, ...layout.scope], name));
  if (stray || !own.every(({ name }) => findColumn(given, name))) {
    const found = stray ? ` ${JSON.stringify(clipped(stray.name, 80))} is not one of them.` : '';
    throw new InvalidQuery(
      `key must have a value for each of ${listed(own.map(({ name }) => name))}.${found}`,
    );
  }
  const values = Object.entries(key).map(([name, value]) => [
    findColumn(slots, name)?.name ?? name,
    value,
  ]);
  return conditionOf(equalities('key', Object.fromEntries(values) as JsonObject), {
    querying: store.dialect.querying,
    shown: slots,
    fieldOf: (slot) => fieldIn(store, slot as Slot),
  });
}
