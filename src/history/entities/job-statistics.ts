import { Entity, PrimaryKeyProp } from '@mikro-orm/core';
import type { Writes } from '../../protocol/messages';
import type { TableStatistics } from '../../protocol/outcome';
import type { WatchMemory } from '../../protocol/watch';
import { JsonText, Name, Time, Whole } from './columns';

/** Figures on a job's table, kept here so that the public query never scans it. */
@Entity({ tableName: 'freshet_statistics' })
export class JobStatistics {
  declare [PrimaryKeyProp]?: 'jobName';

  @Name({ primary: true }) jobName!: string;
  @Name() tableName!: string;
  @JsonText() figures: TableStatistics | null = null;
  @Time() computedAt: number | null = null;
  /** Set while the table may have changed since. */
  @Time() refreshAt: number | null = null;
  /** As they were when a count was last asked for. */
  @JsonText() writes: Writes | null = null;
  /** The rows that the job's last run left. */
  @Whole() rowsLeft: number | null = null;
  @JsonText({ lazy: true }) watched?: WatchMemory | null;
}
