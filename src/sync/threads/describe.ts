// The worker that loads job files, so that the main thread never runs one.
import { dirname } from 'node:path';
import { describeJob } from '../../job/describe';
import { DESCRIBER_READY, type DescribedJob, type JobFile } from '../../protocol/messages';
// Needed for every file, so it is loaded while the main thread is still busy.
import '../../job/validation/job';
import { withAbsolutePaths } from '../../support/database-url';
import { messageOf } from '../../support/errors';
import { Redactor } from '../../support/secrets';
import { checkedDefinition, hashJobFile, importJob } from '../load-job';
import { connectToMainThread } from './main-thread';

const { port } = connectToMainThread();
const redactor = new Redactor(process.env);

async function describe(file: JobFile): Promise<DescribedJob> {
  let fileHash = '';
  try {
    fileHash = hashJobFile(file);
    const definition = await checkedDefinition(file, await importJob(file, redactor));
    const url = definition.watch?.url;
    const watchedUrl = url && withAbsolutePaths(url, dirname(file.path));
    return { fileHash, description: describeJob(file.name, definition), watchedUrl };
  } catch (error) {
    return { fileHash, problem: redactor.redact(messageOf(error)) };
  }
}

port.on('message', (file: JobFile) => {
  void describe(file).then((described) => port.postMessage(described));
});
port.postMessage(DESCRIBER_READY);
