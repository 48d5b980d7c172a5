// What job files import. Every worker loads this, so it loads no server code.
export type { ChannelConfig } from './job/channels';
export { defineConfig } from './job/config';
export type { FreshetConfig } from './job/config';
export type { Row, RunContext, RunLog, SourceContext, TransformContext } from './job/context';
export { defineJob } from './job/define';
export type {
  ExternalJob,
  FreshnessOptions,
  JobDefinition,
  RunJob,
  RunResult,
  SyncJob,
  WatchJob,
  WatchOptions,
} from './job/define';
export type { Duration } from './job/duration';
export type { RejectedRow, RunCounts } from './protocol/outcome';
export type { FunctionSource, Source } from './job/sources';
export { changes } from './job/sources/changes';
export type { ChangeRow, ChangesOptions } from './job/sources/changes';
export { dataGoKr } from './job/sources/data-go-kr';
export type { DataGoKrOptions } from './job/sources/data-go-kr';
export { csv, fixed, html, json, ndjson, parquet, xlsx, xml } from './job/sources/file';
export type {
  CsvOptions,
  FileOptions,
  FixedOptions,
  HtmlOptions,
  TreeOptions,
  XlsxOptions,
  XmlOptions,
} from './job/sources/file';
export { http } from './job/sources/http';
export type { HttpOptions, Paging } from './job/sources/http';
export { oauth2 } from './job/fetch';
export type { FetchOptions, OAuth2Options } from './job/fetch';
export { sql } from './job/sources/sql';
export type { SqlChildren, SqlOptions } from './job/sources/sql';
export type { CustomTarget, Target } from './job/targets';
export type { Column, ColumnType } from './job/targets/column';
export { sessions } from './job/targets/sessions';
export type { CarriedColumn, SessionsOptions, SessionTag } from './job/targets/sessions';
export { table } from './job/targets/table';
export type { TableOptions } from './job/targets/table';
