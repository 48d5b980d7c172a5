import { t } from '../words';
import type { RequestError } from './client';
import { refresh } from './live';
import { ask } from './session';

const ON_JOB = '$job: String!, $note: String';
const ON_RUN = '$id: ID!, $note: String, $expect: String';
const ON_HOLD = `${ON_RUN}, $finding: String, $keys: [JSON!]`;
const MUTATIONS = {
  triggerSync: '$job: String!, $full: Boolean, $force: Boolean, $params: JSON',
  cancelRun: '$id: ID!',
  approveRun: ON_HOLD,
  discardRun: ON_HOLD,
  undoRun: ON_RUN,
  retryChannel: '$channel: String!',
  pauseJob: ON_JOB,
  resumeJob: ON_JOB,
  retireJob: ON_JOB,
  silenceJob: `${ON_JOB}, $until: DateTime!`,
};

/** Sends a mutation. Its refusal is thrown, in the server's words. */
export async function act(name: keyof typeof MUTATIONS, variables: object): Promise<void> {
  const declared = MUTATIONS[name];
  const passed = declared.replace(/\$(\w+): [^,]+/g, '$1: $$$1');
  const { result } = await ask<{ result: { userErrors: { code: string; message: string }[] } }>(
    `mutation (${declared}) { result: ${name}(${passed}) { userErrors { code message } } }`,
    variables,
  )
    .catch((error: RequestError) => {
      // The request may have arrived, and only its answer been lost.
      throw error.code === 'UNREACHABLE' ? new Error(t.unconfirmed) : error;
    })
    .finally(refresh);
  const [refusal] = result.userErrors;
  if (refusal)
    throw new Error(refusal.code === 'CHANGED' ? t.review.changedMeanwhile : refusal.message);
}
