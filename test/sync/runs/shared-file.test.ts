import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { NativeGate } from '../../../src/protocol/native-gate';
import { describeTable } from '../../../src/job/targets/describe';
import { table } from '../../../src';
import { temporaryFolder } from '../../support/files';
import { runInWorker } from '../../support/run-in-worker';

test('a job that writes without a break lets another through, and the reader sees both', async () => {
  const imports = `import { existsSync, writeFileSync } from 'node:fs';
    import { defineJob, table } from 'freshet';
    const at = (name) => __dirname + '/' + name;`;
  const folder = temporaryFolder({
    // It ends only once the other has committed several chunks.
    'busy.ts': `${imports} export default defineJob({ chunkSize: 200, target: table('a', { key: 'id' }),
      *source() {
        for (let id = 0; id % 200 || !existsSync(at('done')); id++) {
          if (id === 400) writeFileSync(at('busy'), '');
          yield { id };
        }
      } });`,
    'brief.ts': `${imports} export default defineJob({ chunkSize: 1, target: table('b', { key: 'id' }),
      async *source() {
        while (!existsSync(at('busy'))) await new Promise((wake) => setTimeout(wake, 5));
        for (const id of [1, 2, 3, 4, 5]) yield { id, odd: id % 2 };
        writeFileSync(at('done'), '');
      } });`,
  });
  const runs = ['busy.ts', 'brief.ts'].map((name) => runInWorker(join(folder, name)));
  const [busy, brief] = await Promise.all(runs);
  expect([busy!.status, brief!.status]).toEqual(['SUCCESS', 'SUCCESS']);

  const reader = new Worker(require.resolve('#threads/read'), {
    workerData: { gate: new NativeGate().buffer },
  });
  async function ask(type: string, input: object) {
    reader.postMessage({ id: 1, type, dataUrl: `sqlite:${join(folder, 'data.db')}`, input });
    return (await once(reader, 'message'))[0];
  }
  const [a, b] = ['a', 'b'].map((name) => describeTable(table(name, { key: 'id' })));
  const page = { tables: [b], where: { odd: 1 }, first: 2 };
  try {
    expect((await ask('statistics', { table: a })).answer.rowCount).toBe(busy!.counts.inserted);
    const { answer } = await ask('rows', page);
    expect(answer).toMatchObject({ rows: [{ id: '1' }, { id: '3' }], hasNextPage: true });
    expect((await ask('rows', { ...page, after: answer.endCursor })).answer).toMatchObject({
      rows: [{ id: '5' }],
      hasNextPage: false,
    });
    expect(await ask('rows', { ...page, where: { nope: 1 } })).toMatchObject({
      callersFault: true,
    });
  } finally {
    await reader.terminate();
  }
});
