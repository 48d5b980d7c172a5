import type { z } from 'zod';
import { isRecord } from '../../support/json';
import { changesSource } from './changes';
import { problemsIn } from './common';
import { fileSources } from './file';
import { dataGoKrSource, httpSource } from './http';
import { sqlSource } from './sql';

const SCHEMAS: Record<string, z.ZodType> = {
  ...fileSources,
  http: httpSource,
  dataGoKr: dataGoKrSource,
  sql: sqlSource,
  changes: changesSource,
};

export function sourceProblems(source: unknown): string[] {
  if (typeof source === 'function') return [];
  const schema = isRecord(source) && typeof source.kind === 'string' && SCHEMAS[source.kind];
  if (schema) return problemsIn(schema, source, ['source']);
  const builders = Object.keys(SCHEMAS).map((kind) => `${kind}()`);
  return [`source: must be one of ${builders.join(', ')}, or a function that returns rows.`];
}
