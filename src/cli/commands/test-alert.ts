import { send } from '../../alerts/channels';
import { newMessage } from '../../alerts/delivery/compose';
import { settingsOf } from '../../config/settings';
import { listed } from '../../support/words';
import { print } from '../output';
import { readConfig } from '../project';

/** Goes straight to the channels, so it needs no server or store, and leaves nothing in the log. */
export async function testAlert(only?: string): Promise<number> {
  const { channels, redactor } = settingsOf(await readConfig());
  const names = Object.keys(channels);
  if (names.length === 0) {
    throw new Error('There are no channels. Add one under `channels` in freshet.config.ts.');
  }
  if (only !== undefined && !names.includes(only)) {
    throw new Error(`There is no channel named '${only}'. The channels are ${listed(names)}.`);
  }

  const at = Date.now();
  const chosen = Object.entries(channels).filter(([name]) => name === (only ?? name));
  const attempts = chosen.map(async ([name, config]) => {
    const message = `This is a test of the channel ${name}. Nothing is wrong.`;
    const about = { jobs: [], runId: null, causedBy: null };
    const test = newMessage(at, [{ id: 0, kind: 'TEST', at, message, ...about }]);
    const outcome = await send(config, test, redactor);
    const problem = outcome?.sent ? outcome.warning : outcome?.error;
    print(problem === undefined ? `${name}: sent.` : `${name}: failed. ${problem}`);
    return problem === undefined;
  });
  return (await Promise.all(attempts)).every(Boolean) ? 0 : 1;
}
