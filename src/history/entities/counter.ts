import { Entity, PrimaryKeyProp } from '@mikro-orm/core';
import { Name, Whole } from './columns';

/** Logs whose positions rise in commit order. The counter holds the last position given out. */
export type LogName = 'alert' | 'published';
/** Duties that happen once for the whole cluster. The counter holds the last turn. */
export type DutyName = 'digest' | 'pruning';
export type CounterName = LogName | DutyName;

@Entity({ tableName: 'freshet_counters' })
export class Counter {
  declare [PrimaryKeyProp]?: 'name';

  @Name({ primary: true }) name!: CounterName;
  @Whole() value!: number;
}
