// A table's life against a plain model. Jobs run, are held, decided on, undone, edited and retired,
// while the application and a follower write too. The audit may hold what it likes. But each row that
// a source gives is either published or waits, and nobody changes what is another's.
import fc from 'fast-check';
import type { RunRef } from '../../../src/protocol/release';
import type { NewDatabase } from './harness';
import {
  isFollowed,
  JOBS,
  sharedTable,
  SHOPS,
  type JobName,
  type Row,
  type Rows,
} from './shared-table';

const ROWS = 14;

const job = fc.constantFrom<JobName>('main', ...JOBS);
const id = fc.nat(ROWS + 1);
const weighted = <T>(weight: number, arbitrary: fc.Arbitrary<T>) => ({ weight, arbitrary });
const step = <Kind extends string, Fields>(
  kind: Kind,
  fields: { [K in keyof Fields]: fc.Arbitrary<Fields[K]> },
) => fc.record<Fields>(fields).map((values) => ({ ...values, kind }));
const steps = fc.oneof(
  weighted(
    8,
    step('run', {
      job,
      edits: fc.array(fc.tuple(id, fc.constantFrom('change', 'change', 'hide', 'remove')), {
        maxLength: 3,
      }),
      fault: fc.constantFrom(
        'none',
        'none',
        'none',
        'none',
        'check',
        'check',
        'blank',
        'shrink',
        'stray',
      ),
    }),
  ),
  weighted(3, step('decide', { how: fc.constantFrom('approve', 'approve', 'discard') })),
  weighted(2, step('undo', { job, back: fc.nat(2) })),
  weighted(
    3,
    step('edit', { what: fc.constantFrom('code', 'mode', 'mode', 'column', 'rename', 'widen') }),
  ),
  weighted(
    3,
    step('application', {
      does: fc.constantFrom('edit', 'edit', 'delete', 'insert', 'replace', 'fill'),
      shop: fc.constantFrom('a', 'a', 'b'),
      id,
    }),
  ),
  weighted(
    3,
    step('follow', {
      stop: fc.option(fc.record({ calls: fc.nat(9), by: fc.constantFrom('quota', 'failure') }), {
        nil: undefined,
        freq: 2,
      }),
    }),
  ),
  weighted(1, step('retire', { job })),
);
type Step = typeof steps extends fc.Arbitrary<infer Value> ? Value : never;
type Of<Kind> = Extract<Step, { kind: Kind }>;

/** By key: the values that a row is to have, or null if it is to go. */
type Wanted = Map<string, Row | null>;

class JobModel {
  /** What the publisher has, by id, and for `feed` all that it has ever given. */
  readonly source = new Map<number, Row>();
  readonly log: Row[] = [];
  waiting: Wanted = new Map();
  held?: RunRef;
  /** The table as it was when what waits was last shown, and whether anything has happened since. */
  shownOn: Rows = new Map();
  isDisturbed = false;
  readonly releases: { run: RunRef; before: Rows; after: Rows }[] = [];
}

const same = (a: Row | undefined, b: Row | undefined, columns: string[]) =>
  a && b ? columns.every((name) => (a[name] ?? null) === (b[name] ?? null)) : a === b;

/** A row with some of its values replaced. Nulls are left out, as `read` does. */
function merged(row: Row | undefined, values: Row, columns: string[]): Row {
  const given = columns.filter((name) => name in values).map((name) => [name, values[name]]);
  const all = { shop: values.shop!, id: values.id!, ...row, ...Object.fromEntries(given) };
  return Object.fromEntries(
    Object.entries<string | null>(all).filter(([, value]) => value !== null),
  );
}

function put(rows: Rows, key: string, row: Row | undefined) {
  if (row) rows.set(key, row);
  else rows.delete(key);
}

class Life {
  readonly seen = new Set<string>();
  private readonly jobs = { main: new JobModel(), feed: new JobModel(), filler: new JobModel() };
  /** What the table is to be. After each step it is compared with the real one, whole. */
  private rows: Rows = new Map();
  /** The application's writes are in no journal, so a follower may or may not have them. */
  private readonly unjournaled = new Set<string>();
  private hasMine = false;
  private tick = 0;

  constructor(private readonly world: Awaited<ReturnType<typeof sharedTable>>) {}

  async begin() {
    for (const name of JOBS) {
      for (let id = 0; id < ROWS; id++) this.publisherSets(name, id, 'name');
      await this.pass(
        name,
        name === 'feed' ? this.jobs.feed.log : [...this.jobs[name].source.values()],
      );
      this.jobs[name].releases.length = 0;
    }
    await this.world.sql("INSERT INTO items (shop, id, v) VALUES ('app', 0, 'own')");
    this.rows = await this.world.read();
    await this.world.follow();
    await this.world.sql("INSERT INTO copied (shop, id, v) VALUES ('theirs', 0, 'own')");
  }

  async take(next: Step) {
    this.tick++;
    await (this[next.kind] as (next: Step) => unknown).call(this, next);
    expect(await this.world.read()).toEqual(this.rows);
  }

  private async run({ job: name, edits, fault }: Of<'run'>) {
    const { source, log } = this.jobs[name];
    for (const [id, edit] of edits) {
      if (edit === 'remove' && name !== 'feed') source.delete(id);
      else this.publisherSets(name, id, edit === 'hide' ? 'hidden' : 'name');
    }
    const column = name === 'filler' ? 'extra' : 'v';
    let rows = [...source.values()];
    // An upsert's source has only today's rows.
    if (this.world.modeOf(name) === 'upsert' && fault !== 'blank')
      rows = rows.filter((row) => (Number(row.id) + this.tick) % 3 === 0);
    this.world.files.forbidden = `forbidden ${this.tick}`;
    if (fault === 'blank') rows = rows.map((row) => ({ ...row, [column]: null }));
    if (fault === 'shrink') rows = rows.slice(0, 2);
    if (fault === 'check') rows[0] &&= { ...rows[0], [column]: this.world.files.forbidden };
    if (fault === 'stray') rows[0] &&= { ...rows[0], n: String(1e7 + this.tick) };
    if (name === 'feed' && fault !== 'none') log.push(...rows);
    await this.pass(name, name === 'feed' ? log : rows);
  }

  private async pass(name: JobName, source: Row[], force = false) {
    const [model, mode, shop] = [this.jobs[name], this.world.modeOf(name), SHOPS[name]];
    const { outcome, given } = await this.world.run(name, source, force);
    expect([outcome.status, outcome.reason]).not.toContain('FAILED');
    const columns = this.world.columnsOf(name);
    const wanted: Wanted = new Map();
    for (const [key, row] of this.rows)
      if (mode === 'mirror' && row.shop === shop) wanted.set(key, null);
    for (const row of given) wanted.set(`${shop} ${row.id}`, this.only(row, shop, columns));
    if (mode === 'mirror') model.waiting.clear();

    const [before, actual] = [new Map(this.rows), await this.world.read()];
    for (const [key, values] of wanted) {
      model.waiting.set(key, values);
      const published = this.applied(name, key, values);
      if (same(actual.get(key), published, columns)) put(this.rows, key, published);
    }
    this.settle(name, outcome, before);
    if (model.held) this.seen.add(`held in ${mode}`);
    if (model.held && outcome.changed) this.seen.add('published while rows wait');
    if (model.held) expect(outcome.status).not.toBe('SUCCESS');
    // A cursor has passed no row that the table lacks.
    const ids = name === 'feed' ? source.map((row) => `${shop} ${row.id}`) : [];
    expect(ids.filter((key) => !this.rows.has(key) && !model.waiting.has(key))).toEqual([]);
  }

  private async decide({ how }: Of<'decide'>) {
    const name = JOBS.map((_, at) => JOBS[(at + this.tick) % JOBS.length]!).find(
      (one) => this.jobs[one].held,
    );
    if (!name) return;
    const model = this.jobs[name];
    // Every other time, the application first edits a row that waits.
    const [shop, id] = [...model.waiting.keys()].at(-1)!.split(' ') as ['a' | 'b', string];
    if (this.tick % 2 === 0)
      await this.application({ kind: 'application', does: 'edit', shop, id: Number(id) });
    if (how === 'approve') return this.approve(name);
    const outcome = await this.world.act(name, 'discard', model.held!);
    model.waiting.clear();
    this.settle(name, outcome, this.rows);
    this.seen.add('discarded');
    // A discarded value would stay out while it is repeated, which a run with force ends.
    if (name === 'feed') model.log.push(...model.source.values());
    await this.pass(name, name === 'feed' ? model.log : [...model.source.values()], true);
  }

  private async approve(name: JobName): Promise<void> {
    const [model, before] = [this.jobs[name], new Map(this.rows)];
    const { isDisturbed, shownOn } = model;
    const columns = this.world.columnsOf(name);
    const outcome = await this.world.act(name, 'approve', model.held!);
    if (outcome.reason?.startsWith('Nothing was approved')) {
      expect([outcome.reason, isDisturbed]).toEqual([outcome.reason, true]);
      this.seen.add('approval refused');
      this.settle(name, outcome, before);
      return model.held && this.approve(name);
    }
    for (const [key, values] of this.stillWaiting(name)) {
      const [now, next] = [before.get(key), this.applied(name, key, values)];
      // It overwrites no value that the diff didn't show.
      const unseen = columns.filter(
        (column) => now && !same(now, shownOn.get(key), [column]) && !same(now, next, [column]),
      );
      expect([key, unseen]).toEqual([key, []]);
      put(this.rows, key, next);
    }
    this.settle(name, outcome, before);
    expect(model.held).toBeUndefined();
    this.seen.add('approved');
  }

  private async undo({ job: name, back }: Of<'undo'>) {
    const undone = this.jobs[name].releases.slice(-1 - back);
    if (undone.length === 0) return;
    const outcome = await this.world.act(name, 'undo', undone[0]!.run);
    const [before, actual] = [new Map(this.rows), await this.world.read()];
    const columns = name === 'filler' ? ['extra'] : ['v', 'n'];
    const all = [...columns, 'w'];
    for (const key of new Set(
      undone.flatMap(({ before, after }) => [...before.keys(), ...after.keys()]),
    )) {
      const touching = undone.filter(
        ({ before, after }) => !same(before.get(key), after.get(key), [...all, 'extra', 'mine']),
      );
      if (touching.length === 0) continue;
      const [was, left, now] = [
        touching[0]!.before.get(key),
        touching.at(-1)!.after.get(key),
        before.get(key),
      ];
      if (!same(now, left, columns)) {
        if (!same(now, was, columns) && (now || left) && (was || now)) this.seen.add('left alone');
        continue;
      }
      // An undo may replace a row by an earlier one of its key, which has other values of the others'.
      const isSameRow = ({ before, after }: (typeof undone)[number]) =>
        name === 'filler' || same(before.get(key), after.get(key), ['extra', 'mine']);
      if (!was) this.rows.delete(key);
      else if (now && touching.every(isSameRow)) {
        const values = Object.fromEntries(columns.map((column) => [column, was[column] ?? null]));
        const w = name === 'main' ? { w: actual.get(key)?.w ?? null } : {};
        this.rows.set(key, merged(now, { ...values, ...w }, all));
      } else {
        // It comes back with the others' columns as they were when it was deleted.
        const deletes = touching
          .filter(({ after }) => !after.has(key))
          .map(({ before }) => before.get(key)!);
        const others = deletes.length === 1 && !now ? deletes[0]! : actual.get(key)!;
        const values = Object.fromEntries(columns.map((column) => [column, was[column] ?? null]));
        this.rows.set(
          key,
          merged(others, { ...was, ...values, w: actual.get(key)?.w ?? null }, all),
        );
        if (others?.mine && !now) this.seen.add('came back whole');
      }
    }
    // An undo keeps what waits, and shows it anew beside the rows that it has put back.
    const model = this.jobs[name];
    this.record(name, outcome, before);
    if (outcome.changed)
      [model.waiting, model.shownOn] = [this.stillWaiting(name), new Map(this.rows)];
    if (model.waiting.size === 0) model.held = undefined;
    expect(outcome.data?.held !== undefined).toBe(model.held !== undefined);
  }

  private edit({ what }: Of<'edit'>) {
    const { files } = this.world;
    files.version++;
    if (what === 'mode') files.mode = files.mode === 'mirror' ? 'upsert' : 'mirror';
    if (what === 'column') files.hasW = !files.hasW;
    if (what === 'rename') files.name = 'label';
    if (what === 'widen' && files.type === 'integer')
      files.type = this.tick % 2 ? 'decimal' : 'text';
    for (const model of Object.values(this.jobs)) model.isDisturbed = true;
    this.seen.add(what);
  }

  private async application({ does, shop, id }: Of<'application'>) {
    const { asApplication } = this.world;
    const [key, where] = [`${shop} ${id}`, `WHERE shop = '${shop}' AND id = ${id}`];
    const insert = (shop: string, id: number) => {
      this.unjournaled.add(`${shop} ${id}`);
      return asApplication(`INSERT INTO items (shop, id, v) VALUES ('${shop}', ${id}, 'own')`);
    };
    if (does === 'fill') {
      if (!this.hasMine) await asApplication('ALTER TABLE items ADD COLUMN mine VARCHAR(20)');
      this.hasMine = true;
      await asApplication(`UPDATE items SET mine = 'own ${this.tick}'`);
    } else this.unjournaled.add(key);
    if (does === 'edit')
      await asApplication(`UPDATE items SET v = 'by hand ${this.tick}' ${where}`);
    if (does === 'delete' || does === 'replace') await asApplication(`DELETE FROM items ${where}`);
    if (does === 'replace') await insert('app', this.tick);
    if (does === 'insert') await insert(shop, 100 + this.tick);
    this.rows = await this.world.read();
    for (const model of Object.values(this.jobs)) model.isDisturbed = true;
  }

  private async follow({ stop }: Of<'follow'>) {
    let outcome = await this.world.follow(stop as never);
    if (outcome.parked) this.seen.add('parked');
    if (stop) return;
    // A pass that goes on ends where the journal did when it began.
    if (outcome.log.some((line) => line.startsWith('Going on')))
      outcome = await this.world.follow();
    expect([outcome.status, outcome.reason]).toContain('SUCCESS');
    const certain = (rows: [string, Row][]) =>
      new Map(rows.flatMap(([key, { v }]) => (this.unjournaled.has(key) ? [] : [[key, v]])));
    const followed = [...this.rows].filter(([, row]) => isFollowed(row));
    expect(certain([...(await this.world.read('copied'))])).toEqual(
      certain([...followed, ['theirs 0', { v: 'own' }]]),
    );
    if (followed.length < this.rows.size) this.seen.add('filtered');
  }

  private async retire({ job: name }: Of<'retire'>) {
    for (const one of [name, 'follower']) await this.world.retire(one);
    if (this.jobs[name].held) this.seen.add('retired with a hold');
  }

  private publisherSets(name: JobName, id: number, word: string) {
    const text = `${word} ${id} ${this.tick}`;
    const row = {
      id: String(id),
      v: text,
      n: String(100 + id + (this.tick % 3)),
      w: `w ${id}`,
      extra: text,
    };
    this.jobs[name].source.set(id, row);
    this.jobs[name].log.push(row);
  }

  private only(row: Row, shop: string, columns: string[]): Row {
    return {
      shop,
      id: row.id!,
      ...Object.fromEntries(columns.map((name) => [name, row[name] ?? null])),
    };
  }

  /** The row of a key, once the job as it is now has made a change. */
  private applied(name: JobName, key: string, values: Row | null): Row | undefined {
    const [row, mode] = [this.rows.get(key), this.world.modeOf(name)];
    if (!values) return mode === 'mirror' ? undefined : row;
    return row || mode !== 'update' ? merged(row, values, this.world.columnsOf(name)) : undefined;
  }

  private stillWaiting(name: JobName): Wanted {
    const columns = this.world.columnsOf(name);
    const isNews = ([key, values]: [string, Row | null]) =>
      !same(this.rows.get(key), this.applied(name, key, values), columns);
    return new Map([...this.jobs[name].waiting].filter(isNews));
  }

  /** What the table has not taken waits, all of it and no more. */
  private settle(name: JobName, outcome: Outcome, before: Rows) {
    const model = this.jobs[name];
    model.waiting = this.stillWaiting(name);
    const { held } = outcome.data ?? { held: undefined };
    expect([outcome.reason, outcome.counts.held]).toEqual([outcome.reason, model.waiting.size]);
    this.record(name, outcome, before);
    model.held = model.waiting.size > 0 ? (held?.run ?? model.held ?? outcome.run) : undefined;
    [model.shownOn, model.isDisturbed] = [new Map(this.rows), false];
  }

  private record(name: JobName, { changed, run }: Outcome, before: Rows) {
    if (!changed) return;
    this.jobs[name].releases.push({ run, before, after: new Map(this.rows) });
    for (const model of Object.values(this.jobs)) model.isDisturbed = true;
  }
}
type Outcome = Awaited<ReturnType<Awaited<ReturnType<typeof sharedTable>>['act']>>;

/** Gives what the walk has met. A failure names the steps that led to it. */
export async function walk(db: NewDatabase, seed: number, length: number) {
  const life = new Life(await sharedTable(db));
  await life.begin();
  const all = fc.sample(steps, { seed, numRuns: length });
  for (const [at, next] of all.entries()) {
    await life.take(next).catch((error: Error) => {
      const last = all.slice(Math.max(at - 11, 0), at + 1).map((one) => JSON.stringify(one));
      throw new Error(`Seed ${seed}, step ${at + 1}, after:\n${last.join('\n')}\n${error.stack}`);
    });
  }
  return life.seen;
}

export function lifeContract(db: NewDatabase, seeds: number[]) {
  test("whatever happens to a table, each row is published or waits, and nobody changes another's", async () => {
    const seen: string[] = [];
    for (const seed of seeds) seen.push(...(await walk(db, seed, 70)));
    const holds = ['held in mirror', 'held in upsert', 'held in update', 'retired with a hold'];
    const edits = ['code', 'column', 'rename', 'widen'];
    const others = ['approved', 'discarded', 'filtered', 'parked'];
    expect(seen).toEqual(expect.arrayContaining([...holds, ...edits, ...others]));
  }, 240_000);
}
