import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { DatabaseParameters, invalidUrl, type ServerKind } from './database-parameters';
import { tlsOptions, type TlsOptions } from './database-tls';

export type DatabaseAddress = { kind: 'sqlite'; path: string } | ServerAddress;

export interface ServerAddress {
  /** `mysql` stands for MariaDB too. */
  kind: ServerKind;
  /** Names the database in messages. It holds no password. */
  label: string;
  /** As `pg` or `mysql2` takes them. */
  options: ServerOptions;
  /** 0 sets no limit. */
  connectTimeoutMs?: number;
  /** PostgreSQL's schema for new tables, if the URL names one. */
  schema?: string;
  /** Whether a login to PostgreSQL that isn't bound to the TLS connection is refused. */
  requiresChannelBinding?: boolean;
}

export interface ServerOptions {
  host: string;
  port: number;
  database: string;
  user?: string;
  password?: string;
  /** Absent: no TLS. */
  ssl?: TlsOptions;

  // For `pg` alone, which takes a Unix socket's folder as `host`.
  options?: string;
  enableChannelBinding?: boolean;
  sslnegotiation?: 'postgres' | 'direct';

  // For `mysql2` alone.
  socketPath?: string;
  enableCleartextPlugin?: boolean;
  allowPublicKeyRetrieval?: boolean;
}

const SCHEMES: Record<string, ServerKind | undefined> = {
  postgres: 'postgres',
  postgresql: 'postgres',
  mysql: 'mysql',
  mariadb: 'mysql',
};
const DEFAULT_PORTS = { postgres: 5432, mysql: 3306 };

/** Relative paths start from `directory`. No error quotes the URL, which may hold a password. */
export function parseDatabaseUrl(
  url: string,
  directory = '.',
  environment = process.env,
): DatabaseAddress {
  const text = url.trim();
  if (/^sqlite:/i.test(text)) {
    const path = text.replace(/^sqlite:(\/\/)?/i, '');
    if (path === '') throw invalidUrl('names no file. Write sqlite:PATH');
    return { kind: 'sqlite', path: resolve(directory, path) };
  }
  const scheme = /^([a-z]+):\/\//i.exec(text)?.[1]?.toLowerCase() ?? '';
  const kind = Object.hasOwn(SCHEMES, scheme) ? SCHEMES[scheme] : undefined;
  if (!kind) throw invalidUrl('must start with sqlite:, postgres://, mysql:// or mariadb://');

  const { hostname, port, pathname, username, password, searchParams } = readUrl(text);
  const parameters = new DatabaseParameters(kind, searchParams, environment);
  const options: ServerOptions = {
    host: (parameters.get('host') ?? decoded(hostname).replace(/^\[(.*)\]$/, '$1')) || 'localhost',
    port: parameters.wholeNumber('port') ?? (port ? Number(port) : DEFAULT_PORTS[kind]),
    database: parameters.get('dbname') ?? decoded(pathname.slice(1)),
    user: (parameters.get('user') ?? decoded(username)) || undefined,
    password: (parameters.get('password') ?? decoded(password)) || undefined,
  };
  if (options.database === '') {
    throw invalidUrl(`names no database. Write ${scheme}://USER:PASSWORD@HOST/DATABASE`);
  }
  const socket = parameters.get('socket');
  if (socket) options[kind === 'mysql' ? 'socketPath' : 'host'] = resolve(directory, socket);
  // As in libpq: PostgreSQL has no TLS on a Unix socket, whatever the environment asks for.
  if (!options.host.startsWith('/')) options.ssl = tlsOptions(parameters, options.host, directory);

  const place = socket ?? `${parameters.get('host') ?? (hostname || 'localhost')}:${options.port}`;
  const address: ServerAddress = {
    kind,
    label: `${scheme}://${place}/${options.database}`,
    options,
  };
  const seconds = parameters.wholeNumber('connect_timeout');
  // MySQL's clients count `connectTimeout` in milliseconds.
  const unitMs = kind === 'mysql' && searchParams.has('connectTimeout') ? 1 : 1000;
  if (seconds !== undefined) address.connectTimeoutMs = seconds * unitMs;
  (kind === 'mysql' ? completeForMysql : completeForPostgres)(address, parameters);
  return address;
}

/** The same URL, for use from any folder. */
export function withAbsolutePaths(url: string, directory: string): string {
  if (/^\s*sqlite:/i.test(url))
    return `sqlite:${(parseDatabaseUrl(url, directory) as { path: string }).path}`;
  return url.replace(
    /([?&](?:ssl(?:rootcert|-ca|cert|key|crl)|socket(?:Path)?|unix_socket)=)(?!system\b)([^&#]+)/g,
    (_, name: string, path: string) => name + encodeURIComponent(resolve(directory, decoded(path))),
  );
}

function completeForMysql({ options }: ServerAddress, parameters: DatabaseParameters): void {
  // mysql2 would compare the certificate with `localhost`, and not with the address.
  if (options.ssl?.verifyIdentity && isIP(options.host)) {
    throw invalidUrl(
      'needs a host name for verify-full on MySQL. Give one, or set sslmode=verify-ca',
    );
  }
  // PAM and cloud logins need the password itself, which must never cross a network in clear.
  options.enableCleartextPlugin = Boolean(options.ssl ?? options.socketPath);
  // Without TLS, MySQL's default login encrypts the password with a key that the server sends.
  options.allowPublicKeyRetrieval =
    parameters.oneOf('allowPublicKeyRetrieval', ['true', 'false']) !== 'false';
}

function completeForPostgres(address: ServerAddress, parameters: DatabaseParameters): void {
  const { options } = address;
  parameters.oneOf('gssencmode', ['disable', 'prefer']);
  const binding = parameters.oneOf('channel_binding', ['disable', 'prefer', 'require']);
  if (binding === 'require' && !options.ssl) {
    throw parameters.invalid('channel_binding', 'asks for channel binding, which needs TLS');
  }
  address.requiresChannelBinding = binding === 'require';
  options.enableChannelBinding = binding === 'require' || binding === 'prefer';
  options.sslnegotiation = parameters.oneOf('sslnegotiation', ['postgres', 'direct']);

  options.options = parameters.get('options');
  const schema = parameters.get('schema');
  // `public` is on the default path, and PgBouncer refuses a connection that brings options.
  if (!schema || schema === 'public') return;
  address.schema = schema;
  // Quoted as a name, and then for the list of options, in which a space separates.
  const name = `"${schema.replaceAll('"', '""')}"`.replace(/[\\\s]/g, '\\$&');
  options.options = `${options.options ?? ''} -c search_path=${name}`.trim();
}

const UNREADABLE =
  "can't be read. Check its host and port, and percent-encode any / ? # @ or % in the password, such as %23 for #";

function readUrl(text: string): URL {
  // libpq allows a user with no host, as in postgres://me@/app?host=/run/postgresql.
  const url = URL.parse(text.replace(/^(\w+:\/\/[^/]*@)\/(?=[^@]*$)/, '$1localhost/'));
  // An @ after the host means that a character of the password ended the host early.
  if (!url || url.hash !== '' || `${url.pathname}${url.search}`.includes('@'))
    throw invalidUrl(UNREADABLE);
  return url;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw invalidUrl(UNREADABLE);
  }
}
