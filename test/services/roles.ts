import { randomBytes } from 'node:crypto';
import { connectTo, urlAs, type TestDatabase, type TestServer } from '../support/servers';
import { whenDone } from '../support/until';

/** A connection to the same database that may do anything. */
export function adminOf({ url }: TestDatabase) {
  const admin = connectTo(urlAs('admin', url));
  whenDone(() => admin.close());
  return admin;
}

/** A new role with no rights, and its URL. On MySQL `name` is the account. */
export async function newRole({ kind }: TestServer, database: TestDatabase) {
  const user = `role_${randomBytes(4).toString('hex')}`;
  const { password } = new URL(database.url);
  const name = kind === 'postgres' ? user : `${user}@'127.0.0.1'`;
  await adminOf(database).query(
    `CREATE USER ${name} ${kind === 'postgres' ? 'PASSWORD' : 'IDENTIFIED BY'} '${password}'`,
  );
  return { name, url: urlAs(user, database.url) };
}

/** The URL of a role that may SELECT from every table, later ones too, and do nothing else. */
export async function readerOf(server: TestServer, database: TestDatabase) {
  const { name, url } = await newRole(server, database);
  const own = new URL(url).pathname.slice(1);
  await adminOf(database).query(
    server.kind === 'postgres'
      ? `GRANT pg_read_all_data TO ${name}; REVOKE TEMPORARY ON DATABASE ${own} FROM PUBLIC`
      : `GRANT SELECT ON ${own}.* TO ${name}`,
  );
  return url;
}
