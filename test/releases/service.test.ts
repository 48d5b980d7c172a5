import { TOKENS } from '../support/client';
import { job, project } from '../support/project';
import { startService, type Service } from '../support/service';
import { until } from '../support/until';
import { blank, decide, mirror, moved, writeShops } from './support';

describe('through the API', () => {
  const folder = project({
    shops: mirror('shops', `public: 'changes',`),
    closed: mirror('closed', `public: 'rows',`),
    index: job(`runAfter: 'shops', run() {}`),
  });
  let service: Service;
  beforeAll(async () => void (service = await startService(folder)));
  const runOf = async (id: string, fields: string) =>
    (await service.query(`{ syncRun(id: ${id}) { ${fields} } }`)).syncRun;
  const cityOfFirst = async () =>
    (await service.query('{ rows(dataset: "shops", where: { id: "1" }) { nodes } }')).rows.nodes[0]
      .city;
  const changes = (args: string, token?: string | null) =>
    service.request(`{ changes(${args}) { nodes { op key before after run { id } } } }`, {}, token);

  test('a release is held, reviewed, approved and undone, and subscribers hear of each publish', async () => {
    const PUBLISHED =
      'subscription ($after: ID) { published(dataset: "shops", after: $after) { id action } }';
    writeShops(folder, 'shops');
    const first = await service.run('shops');
    const [live, other] = [PUBLISHED, PUBLISHED.replace('action', 'status')].map((query) =>
      service.subscribe(query, { after: first.id }),
    );
    writeShops(folder, 'shops', blank);
    const held = await service.run('shops');
    expect(held).toMatchObject({ status: 'INCOMPLETE', counts: { updated: 0 } });
    expect(
      await runOf(
        held.id,
        'publication release { updated } findings { kind column } job { heldRun { id } }',
      ),
    ).toEqual({
      publication: 'HELD',
      release: { updated: 40 },
      findings: [{ kind: 'EMPTIED', column: 'city' }],
      job: { heldRun: { id: held.id } },
    });
    expect(await service.alerts()).toMatchObject([
      { message: expect.stringContaining(`${service.url}/#/runs/${held.id} `) },
    ]);
    expect(await (await fetch(`${service.url}/metrics`)).text()).toContain(
      'freshet_held{sync_job="shops"} 1',
    );

    // What is held is for viewers only, though the dataset's changes are public.
    const ofHeld = `dataset: "shops", run: ${held.id}`;
    expect((await changes(ofHeld, TOKENS.viewer)).data.changes.nodes).toHaveLength(40);
    expect((await changes(ofHeld, null)).status).toBe(401);
    expect((await changes('dataset: "shops"', null)).data.changes.nodes).toEqual([]);
    expect((await changes('dataset: "closed"', null)).status).toBe(401);

    const approval = await decide(service, 'approve', held.id);
    expect([approval.status, await cityOfFirst()]).toEqual(['SUCCESS', null]);
    expect(await runOf(held.id, 'publication decidedBy { requestedBy note }')).toEqual({
      publication: 'PUBLISHED',
      decidedBy: { requestedBy: 'admin', note: 'Checked' },
    });
    expect(await decide(service, 'approve', held.id)).toMatchObject({ code: 'NOT_HELD' });
    expect((await changes(ofHeld)).data.changes.nodes[0].run).toEqual({ id: approval.id });
    expect(
      (await changes('dataset: "shops", key: { id: "1" }', null)).data.changes.nodes,
    ).toMatchObject([
      { op: 'UPDATE', before: { city: 'City 1' }, after: { city: null }, run: null },
    ]);
    const { statistics } = await service.query(
      '{ statistics(dataset: "shops") { dataUpdatedAt dataChangedAt } }',
    );
    expect(
      statistics.dataUpdatedAt <= held.finishedAt && held.finishedAt < statistics.dataChangedAt,
    ).toBe(true);

    const { undoPreview } = await service.query(
      `{ undoPreview(id: ${held.id}) { possible updated laterRuns { id } } }`,
    );
    expect([undoPreview, await cityOfFirst()]).toEqual([
      { possible: true, updated: 40, laterRuns: [] },
      null,
    ]);
    const undo = await decide(service, 'undo', held.id);
    expect([undo.status, await cityOfFirst()]).toEqual(['SUCCESS', 'City 1']);
    expect(await runOf(held.id, 'publication decidedBy { id }')).toEqual({
      publication: 'UNDONE',
      decidedBy: { id: undo.id },
    });
    expect((await service.freshness('shops')).lastSuccessAt <= first.finishedAt).toBe(true);

    expect([await live!.next(), await other!.next(), await live!.next()]).toEqual([
      { id: approval.id, action: 'APPROVE' },
      { id: approval.id, status: 'SUCCESS' },
      { id: undo.id, action: 'UNDO' },
    ]);
    expect(await service.subscribe(PUBLISHED, { after: approval.id }).next()).toMatchObject({
      id: undo.id,
    });
    await until(async () => (await service.runs('index')).at(-1).startedAt >= undo.finishedAt);

    // Once the undo is undone, the run is again what its approval made it.
    const fate = 'publication decidedBy { id } release { leftAlone }';
    const redo = await decide(service, 'undo', undo.id);
    expect([await runOf(held.id, fate), await runOf(undo.id, fate)]).toEqual([
      { publication: 'PUBLISHED', decidedBy: { id: approval.id }, release: { leftAlone: 0 } },
      { publication: 'UNDONE', decidedBy: { id: redo.id }, release: { leftAlone: 0 } },
    ]);
  });

  test("the publisher's correction supersedes a hold", async () => {
    writeShops(folder, 'closed');
    await service.run('closed');
    writeShops(folder, 'closed', blank);
    const held = await service.run('closed');
    writeShops(folder, 'closed', moved('Elsewhere'));
    const mended = await service.run('closed');
    expect(await decide(service, 'discard', held.id)).toEqual({
      code: 'NOT_HELD',
      message: `Run ${held.id} was superseded by run ${mended.id}.`,
    });
  });

  test('a subscription to a dataset that does not exist is refused', async () => {
    const subscription = service.subscribe('subscription { published(dataset: "shop") { id } }');
    await expect(subscription.next()).rejects.toThrow("no dataset named 'shop'");
  });
});
