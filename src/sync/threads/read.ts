// The long-lived worker that reads the data store, so that no query holds up the main thread.
import type { ToReader } from '../../protocol/messages';
import { connectToMainThread } from './main-thread';
import { Answers } from '../../reading/answers';

const { port, gate } = connectToMainThread();
const answers = new Answers(gate);

port.on('message', (question: ToReader) => {
  void answers.to(question).then((reply) => port.postMessage(reply));
});
