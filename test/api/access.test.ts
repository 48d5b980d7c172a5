import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, getNamedType, graphql, isObjectType } from 'graphql';
import { AccessDenied } from '../../src/api/auth';
import { authorizeFields } from '../../src/api/graphql/access';
import { schema } from '../../src/api/graphql/schema';
import { Database } from '../../src/support/sqlite';
import { TOKENS } from '../support/client';
import { job, project } from '../support/project';
import { startService } from '../support/service';

const ROLES = [undefined, 'ping', 'viewer', 'admin'] as const;
const types = Object.values(schema.getTypeMap())
  .filter(isObjectType)
  .filter(({ name }) => !name.startsWith('__'));

/** The lowest role that a field's own resolver lets in. What it does then is no matter here. */
async function lowestRole(resolve: any) {
  for (const role of ROLES) {
    const context = { caller: role && { name: role, role } };
    const outcome = await (async () => resolve?.({}, {}, context, {}))().catch((error) => error);
    if (!(outcome instanceof AccessDenied)) return role ?? 'nobody';
  }
}

test('every field needs a viewer and every mutation an admin, but for what a site shows', async () => {
  const open = new Set<string>();
  for (const type of types) {
    for (const field of Object.values(type.getFields())) {
      const role = await lowestRole(field.subscribe ?? field.resolve);
      if (role === 'nobody') open.add(type.name === 'Query' ? field.name : type.name);
      else
        expect(`${type.name}.${field.name}: ${role}`).toMatch(
          type.name === 'Mutation' || field.name === 'undoPreview' ? /admin$/ : /viewer$/,
        );
    }
  }
  const reachable = new Set<string>(['statistics', 'rows', 'changes']);
  const reach = (type: any) => {
    // `Change.run` is null without a token.
    if (!isObjectType(type) || reachable.has(type.name) || type.name === 'SyncRun') return;
    reachable.add(type.name);
    Object.values(type.getFields()).forEach((field) => reach(getNamedType(field.type)));
  };
  ['Statistics', 'RowConnection', 'ChangeConnection'].forEach((name) =>
    reach(schema.getType(name)),
  );
  expect(open).toEqual(reachable);
  expect(['Job', 'SyncRun', 'Alert', 'Freshness'].filter((name) => open.has(name))).toEqual([]);
});

test('a new field is closed unless someone opens it', async () => {
  const added = authorizeFields(buildSchema('type Query { novelty: String }'));
  const { data, errors } = await graphql({
    schema: added,
    source: '{ novelty }',
    rootValue: { novelty: 'secret' },
    contextValue: {},
  });
  expect([data, errors?.[0]?.originalError]).toEqual([{ novelty: null }, expect.any(AccessDenied)]);
});

// By the file that defines it: a path, and the status for an anonymous caller, a ping token, a viewer and an admin.
const ROUTES: Record<string, [string, number[]][]> = {
  'badge.ts': [
    ['/badge/open.svg', [200, 200, 200, 200]],
    ['/badge/closed.svg', [404, 404, 404, 404]],
  ],
  'dashboard.ts': [['/', [200, 200, 200, 200]]],
  'download.ts': [['/data/absent.csv', [401, 403, 404, 404]]],
  'health.ts': [
    ['/healthz', [200, 200, 200, 200]],
    ['/readyz', [200, 200, 200, 200]],
  ],
  'metrics.ts': [['/metrics', [401, 403, 200, 200]]],
  'ping.ts': [['/ping/open', [401, 200, 403, 200]]],
};

test('every route needs the role that is stated for it here', async () => {
  const folder = join(__dirname, '../../src/api/routes');
  const files = readdirSync(folder).filter((file) =>
    /\bpath: /.test(readFileSync(join(folder, file), 'utf8')),
  );
  expect(Object.keys(ROUTES)).toEqual(expect.arrayContaining(files));

  const jobs = { open: job(`external: true, public: 'statistics'`), closed: job('external: true') };
  const { url } = await startService(project(jobs));
  for (const [path, expected] of files.flatMap((file) => ROUTES[file]!)) {
    const statuses = [];
    for (const role of ROLES) {
      // As if through a proxy, where loopback gives no rights.
      const headers = {
        forwarded: 'for=127.0.0.2',
        ...(role && { authorization: `Bearer ${TOKENS[role]}` }),
      };
      statuses.push((await fetch(url + path, { headers })).status);
    }
    expect([path, statuses]).toEqual([path, expected]);
  }
});

test('an error shows an anonymous caller no SQL, path or stack, and the log has its cause', async () => {
  const service = await startService(
    project({ open: job(`external: true, public: 'statistics'`) }),
  );
  new Database(join(service.home, 'history.db')).exec('drop table freshet_statistics').close();
  const { errors } = await service.request('{ statistics(dataset: "open") { stale } }', {}, null);
  const badge = await fetch(`${service.url}/badge/open.svg`);
  expect([errors[0].extensions, badge.status]).toEqual([{ code: 'STORE_UNAVAILABLE' }, 503]);
  expect(JSON.stringify(errors) + (await badge.text())).not.toMatch(/freshet_|select|\/|\bat /i);
  expect(service.log.join()).toContain('no such table: freshet_statistics');
});

test('a new mutation needs an admin, though it checks nothing itself', async () => {
  const added = authorizeFields(buildSchema('type Query { a: Int } type Mutation { b: Int }'));
  expect(await lowestRole(added.getMutationType()!.getFields().b!.resolve)).toBe('admin');
});
