// Hosts hand out URLs written for libpq, Prisma, JDBC and other clients, each with its own words for
// the same settings. This turns them into libpq's. A parameter that isn't known is refused, since a
// misspelt `sslmode` would otherwise mean plain text.

export type ServerKind = 'postgres' | 'mysql';

const COMMON = [
  ...['host', 'port', 'user', 'password', 'dbname', 'socket', 'connect_timeout'],
  ...['sslmode', 'sslrootcert', 'sslcert', 'sslkey', 'sslpassword', 'sslcrl'],
];
const KNOWN: Record<ServerKind, string[]> = {
  postgres: [...COMMON, 'schema', 'options', 'channel_binding', 'sslnegotiation', 'gssencmode'],
  mysql: [...COMMON, 'allowPublicKeyRetrieval'],
};

/** These tune another client's pool or parsing, or name what Freshet sets for itself. */
const WITHOUT_EFFECT = [
  ...['pgbouncer', 'connection_limit', 'pool_timeout', 'pool_mode', 'socket_timeout', 'supa'],
  ...['statement_cache_size', 'workaround', 'uselibpqcompat', 'sslsni', 'target_session_attrs'],
  ...['application_name', 'fallback_application_name', 'client_encoding', 'tcp_user_timeout'],
  ...['keepalives', 'keepalives_idle', 'keepalives_interval', 'keepalives_count'],
  ...['charset', 'characterEncoding', 'useUnicode', 'timezone', 'serverTimezone', 'parseTime'],
  ...['reconnect', 'autoReconnect'],
];

const SYNONYMS: Record<string, string[]> = {
  schema: ['currentSchema'],
  socket: ['socketPath', 'unix_socket'],
  sslrootcert: ['ssl-ca'],
};

/** Other clients' ways to ask for TLS, and the `sslmode` that each value means. */
const TLS_SWITCHES: Record<string, Record<string, string>> = {
  ssl: {
    true: 'require',
    1: 'require',
    false: 'disable',
    0: 'disable',
    '{"rejectunauthorized":true}': 'verify-full',
    '{"rejectunauthorized":false}': 'require',
  },
  useSSL: { true: 'require', false: 'disable' },
  tls: { true: 'verify-full', 'skip-verify': 'require', false: 'disable' },
  sslaccept: { strict: 'verify-full', accept_invalid_certs: 'require' },
};

/** What libpq takes from the environment when the URL doesn't say. */
const POSTGRES_VARIABLES = {
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslcrl: 'PGSSLCRL',
  sslnegotiation: 'PGSSLNEGOTIATION',
  channel_binding: 'PGCHANNELBINDING',
  gssencmode: 'PGGSSENCMODE',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  options: 'PGOPTIONS',
};

export function invalidUrl(problem: string): Error {
  return new Error(`The database URL ${problem}.`);
}

/** `ssl-mode`, `ssl_mode` and `sslMode` are all `sslmode`. */
const folded = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');

/** A server's settings, by libpq's names. */
export class DatabaseParameters {
  private readonly given = new Map<string, { value: string; variable?: string }>();

  constructor(kind: ServerKind, query: URLSearchParams, environment: NodeJS.ProcessEnv) {
    for (const [written, value] of query) this.take(kind, written, value);
    if (kind === 'postgres') this.takeDefaults(environment);
  }

  get(name: string): string | undefined {
    return this.given.get(name)?.value;
  }

  /** An error that says where the value came from, which may be the environment. */
  invalid(name: string, problem: string): Error {
    const variable = this.given.get(name)?.variable;
    return invalidUrl(`${variable ? `(completed by ${variable}) ` : ''}${problem}`);
  }

  oneOf<Value extends string>(name: string, allowed: Value[]): Value | undefined {
    const value = this.get(name)?.toLowerCase() as Value | undefined;
    if (value === undefined || allowed.includes(value)) return value;
    throw this.invalid(name, `has ${name}=${value}. Use ${allowed.join(' or ')}`);
  }

  wholeNumber(name: string): number | undefined {
    const value = this.get(name);
    if (value === undefined) return undefined;
    if (/^\d{1,6}$/.test(value)) return Number(value);
    throw this.invalid(name, `has ${name}=${value}, which must be a whole number`);
  }

  private take(kind: ServerKind, written: string, value: string): void {
    const isWritten = (name: string): boolean => folded(name) === folded(written);
    const name = KNOWN[kind].find((known) => [known, ...(SYNONYMS[known] ?? [])].some(isWritten));
    const [, modes] = Object.entries(TLS_SWITCHES).find(([known]) => isWritten(known)) ?? [];
    if (name) {
      // A switch beside it, such as `sslaccept=strict`, may ask for more than `require` does.
      if (name === 'sslmode' && /^require/i.test(value) && this.get(name) === 'verify-full') return;
      this.given.set(name, { value });
    } else if (modes) {
      const [, mode] = Object.entries(modes).find(([word]) => word === value.toLowerCase()) ?? [];
      if (!mode) throw invalidUrl(`has a value for '${written}' that isn't known. Set sslmode`);
      const earlier = this.get('sslmode');
      if (earlier === undefined || mode === 'verify-full')
        this.given.set('sslmode', { value: mode });
    } else if (!WITHOUT_EFFECT.some(isWritten)) {
      throw invalidUrl(
        `has the unknown parameter '${written}'. It takes ${KNOWN[kind].join(', ')}`,
      );
    }
  }

  private takeDefaults(environment: NodeJS.ProcessEnv): void {
    for (const [name, variable] of Object.entries(POSTGRES_VARIABLES)) {
      const value = environment[variable];
      // These two modes allow plain text, and `prefer` is what libpq does unasked.
      if (!value || (name === 'sslmode' && ['prefer', 'allow'].includes(value))) continue;
      if (!this.given.has(name)) this.given.set(name, { value, variable });
    }
    if (environment.PGREQUIRESSL === '1' && !this.given.has('sslmode')) {
      this.given.set('sslmode', { value: 'require', variable: 'PGREQUIRESSL' });
    }
  }
}
