// A long-lived worker that reads the data store, so that no query holds up the main thread.
import { openStore } from '../../data/stores/open';
import { SECOND } from '../../job/duration';
import type { ToReader } from '../../protocol/messages';
import { Answers } from '../../reading/answers';
import { tidy } from '../tidy';
import { connectToMainThread } from './main-thread';

const { port, gate } = connectToMainThread();
const answers = new Answers(gate, (store, input, url) =>
  tidy(store, input, () => openStore(url, { gate, patienceMs: SECOND })),
);

port.on('message', (message: ToReader) => {
  if (message.type === 'giveUp') answers.giveUp(message.id);
  else void answers.to(message).then((reply) => port.postMessage(reply));
});
