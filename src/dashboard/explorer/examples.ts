import {
  getNamedType,
  isObjectType,
  isScalarType,
  type GraphQLObjectType,
  type GraphQLSchema,
} from 'graphql';

export interface Example {
  query: string;
  variables?: object;
}

const SHOWN_COLUMNS = 6;

/** The typed fields of one of the project's tables. None if it has no table. */
function typedExamples(
  schema: GraphQLSchema,
  name?: string,
): Partial<Record<ExampleName, Example>> {
  const data = schema.getType('Data');
  const tables = isObjectType(data) ? Object.values(data.getFields()) : [];
  const table = tables.find((field) => field.name === name) ?? tables[0];
  if (!table) return {};
  const page = getNamedType(table.type) as GraphQLObjectType;
  const row = getNamedType(page.getFields().nodes!.type) as GraphQLObjectType;
  const columns = Object.values(row.getFields())
    .filter((field) => isScalarType(getNamedType(field.type)) && field.name !== 'distanceMeters')
    .slice(0, SHOWN_COLUMNS);
  const names = columns.map((column) => column.name).join(' ');
  const plain = columns.filter(({ type }) => getNamedType(type).name !== 'JSON');
  const { name: column } = plain[1] ?? plain[0] ?? columns[0]!;
  return {
    typed: {
      query: `{
  data {
    ${table.name}(
      where: { ${column}: { isNull: false } }
      orderBy: [{ ${column}: DESC }]
      first: 3
    ) {
      totalCount
      nodes { ${names} }
      pageInfo { hasNextPage endCursor }
    }
  }
}`,
    },
    search: {
      query: `query ($words: String) {
  data {
    ${table.name}(search: $words, first: 3) {
      nodes { ${names} }
      groups(by: ${column}, first: 5) { value count }
    }
  }
}`,
      variables: { words: '' },
    },
  };
}

/** `job` is one of the project's own, so that each example runs as it stands. */
export function examplesFor(
  schema: GraphQLSchema,
  job = { name: 'my-job', dataset: 'my-table' },
): Partial<Record<ExampleName, Example>> & { freshness: Example } {
  return {
    freshness: {
      query: `{
  freshness {
    job { name }
    state
    reason
    lastSuccessAt
  }
}`,
    },
    statistics: {
      query: `query ($dataset: String) {
  statistics(dataset: $dataset) {
    dataUpdatedAt
    stale
    rowCount
  }
}`,
      variables: { dataset: job.dataset },
    },
    ...typedExamples(schema, job.dataset),
    rows: {
      query: `query ($job: String!) {
  rows(job: $job, first: 3) {
    nodes
    pageInfo { hasNextPage endCursor }
  }
}`,
      variables: { job: job.name },
    },
    changes: {
      query: `query ($job: String!) {
  changes(job: $job, newestFirst: true, first: 3) {
    nodes { op key before after at }
    pageInfo { hasNextPage endCursor }
  }
}`,
      variables: { job: job.name },
    },
    failures: {
      query: `{
  syncRuns(status: FAILED, first: 5) {
    nodes {
      id
      job { name }
      reason
      log { level message }
    }
  }
}`,
    },
    alerts: {
      query: `subscription {
  staleAlerts { id kind at message }
}`,
    },
    progress: {
      query: `subscription {
  runProgress {
    id
    job { name }
    status
    progress { done total }
  }
}`,
    },
    trigger: {
      query: `mutation ($job: String!) {
  triggerSync(job: $job) {
    run { id status }
    userErrors { code message }
  }
}`,
      variables: { job: job.name },
    },
  };
}

export type ExampleName =
  | 'freshness'
  | 'statistics'
  | 'typed'
  | 'search'
  | 'rows'
  | 'changes'
  | 'failures'
  | 'alerts'
  | 'progress'
  | 'trigger';
