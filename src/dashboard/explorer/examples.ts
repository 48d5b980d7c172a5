export interface Example {
  query: string;
  variables?: object;
}

/** `job` is one of the project's own, so that each example runs as it stands. */
export function examplesFor(
  job = { name: 'my-job', dataset: 'my-table' },
): Record<ExampleName, Example> {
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
    rows: {
      query: `query ($dataset: String!) {
  rows(dataset: $dataset, first: 3) {
    nodes
    pageInfo { hasNextPage endCursor }
  }
}`,
      variables: { dataset: job.dataset },
    },
    changes: {
      query: `query ($dataset: String!) {
  changes(dataset: $dataset, first: 3) {
    nodes { op key before after at }
    pageInfo { hasNextPage endCursor }
  }
}`,
      variables: { dataset: job.dataset },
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
  'freshness' | 'statistics' | 'rows' | 'changes' | 'failures' | 'alerts' | 'progress' | 'trigger';
