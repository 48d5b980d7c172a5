import { Entity, PrimaryKeyProp } from '@mikro-orm/core';
import type { TableStatistics } from '../../protocol/outcome';
import { JsonText, Name, Time } from './columns';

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
}
