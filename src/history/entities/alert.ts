import { Entity } from '@mikro-orm/core';
import { Flag, JsonText, Name, Prose, Time, Whole } from './columns';

export const ALERT_KINDS = ['STALE', 'RECOVERED', 'DIGEST', 'RUN_PROBLEM'] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];

@Entity({ tableName: 'freshet_alerts' })
export class Alert {
  /** From a locked counter, so ids rise in commit order, with no gaps. */
  @Whole({ primary: true, autoincrement: false }) id!: number;
  @Name() kind!: AlertKind;
  @Time() at!: number;
  @JsonText() jobNames!: string[];
  @Prose() message!: string;
  @Whole() runId: number | null = null;
  /** The stale job that this one runs after, directly or not. */
  @Name() causedBy: string | null = null;
  /** The jobs that are stale with it, and raise no alert of their own. */
  @JsonText() downstream: string[] | null = null;
  /** In the log and the subscription like any other, but for no channel. */
  @Flag() silenced = false;
  /** A `RUN_PROBLEM` that tells of a held release. Someone has to decide, so no channel skips it. */
  @Flag() hold = false;
}
