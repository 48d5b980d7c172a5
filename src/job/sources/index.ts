import type { Row, SourceContext } from '../context';
import type { ChangesSource } from './changes';
import type { DataGoKrSource } from './data-go-kr';
import type { FileSource } from './file';
import type { HttpSource } from './http';
import type { SqlSource } from './sql';

type Rows = Iterable<Row> | AsyncIterable<Row>;

export type FunctionSource = (context: SourceContext) => Rows | Promise<Rows>;

export type Source =
  FileSource | HttpSource | DataGoKrSource | SqlSource | ChangesSource | FunctionSource;
