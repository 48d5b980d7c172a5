import type { Source } from '../../job/sources';
import type { OpenSource, SourceRequest } from './source';

/** Each kind is loaded when it is needed, since every run pays for what its worker loads. */
export async function openSource(source: Source, request: SourceRequest): Promise<OpenSource> {
  if (typeof source === 'function') {
    return (await import('./function.js')).openFunctionSource(source, request);
  }
  switch (source.kind) {
    case 'csv':
    case 'fixed':
    case 'xlsx':
    case 'html':
    case 'parquet':
    case 'json':
    case 'ndjson':
    case 'xml':
      return (await import('./file/open.js')).openFileSource(source, request);
    case 'http':
      return (await import('./http/open.js')).openHttpSource(source, request);
    case 'dataGoKr':
      return (await import('./data-go-kr/open.js')).openDataGoKr(source, request);
    case 'changes':
      return (await import('./changes.js')).openChanges(source, request);
    case 'sql':
      return (await import('./sql/open.js')).openSqlSource(source, request);
  }
}
