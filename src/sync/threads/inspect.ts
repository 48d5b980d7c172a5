// The worker that samples a source for `freshet add`, looks at stores for `freshet check`, and copies
// tables for `freshet copy-history`.
import type { FromInspector, ToInspector } from '../../protocol/inspection';
import { messageOf } from '../../support/errors';
import { Redactor } from '../../support/secrets';
import { checkJob, checkStore } from '../inspection/check';
import { sampleSource } from '../inspection/sample';
import { moveTables } from '../move-tables';
import { connectToMainThread } from './main-thread';

const { port, gate } = connectToMainThread();
const redactor = new Redactor(process.env);

function answer({ type, input }: ToInspector): Promise<unknown> {
  switch (type) {
    case 'sample':
      return sampleSource(input, gate, redactor);
    case 'store':
      return checkStore(input, gate);
    case 'move':
      [input.from, input.to].forEach((url) => redactor.addFromUrl(url));
      return moveTables(input, gate);
    case 'job':
      return checkJob(input, gate);
  }
}

port.on('message', (question: ToInspector) => {
  void answer(question)
    .then(
      (found): FromInspector => ({ answer: found }),
      (error: unknown): FromInspector => ({ error: redactor.redact(messageOf(error)) }),
    )
    .then((reply) => port.postMessage(reply));
});
