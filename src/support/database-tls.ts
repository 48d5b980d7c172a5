import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { checkServerIdentity, type ConnectionOptions } from 'node:tls';
import type { DatabaseParameters } from './database-parameters';
import { messageOf } from './errors';

export interface TlsOptions {
  rejectUnauthorized: boolean;
  ca?: string;
  cert?: string;
  key?: string;
  passphrase?: string;
  crl?: string;
  /** Whether the certificate must name the host, for `mysql2`. */
  verifyIdentity: boolean;
  /** The same, for `pg`. */
  checkServerIdentity: ConnectionOptions['checkServerIdentity'];
}

type TlsMode = 'disable' | 'require' | 'verify-ca' | 'verify-full';
// libpq's words, then MySQL's, then node-postgres's.
const TLS_MODES = new Map<string, TlsMode>([
  ['disable', 'disable'],
  ['require', 'require'],
  ['verify-ca', 'verify-ca'],
  ['verify-full', 'verify-full'],
  ['disabled', 'disable'],
  ['required', 'require'],
  ['verify_ca', 'verify-ca'],
  ['verify_identity', 'verify-full'],
  ['no-verify', 'require'],
]);
const FILES = ['sslrootcert', 'sslcert', 'sslkey', 'sslcrl'];

/** Nothing, for a connection in plain text. Relative paths start from `directory`. */
export function tlsOptions(
  parameters: DatabaseParameters,
  host: string,
  directory: string,
): TlsOptions | undefined {
  const read = (name: string): string | undefined => {
    const path = parameters.get(name);
    if (path === undefined || (name === 'sslrootcert' && path === 'system')) return undefined;
    try {
      return readFileSync(resolve(directory, path), 'utf8');
    } catch (error) {
      throw parameters.invalid(name, `has an ${name} that can't be read: ${messageOf(error)}`);
    }
  };
  const mode = tlsMode(parameters);
  if (mode === 'disable') return undefined;
  const [ca, cert, key, crl] = FILES.map(read);
  if ((cert === undefined) !== (key === undefined)) {
    const given = cert === undefined ? 'sslkey' : 'sslcert';
    throw parameters.invalid(given, 'must have both sslcert and sslkey, or neither');
  }
  if (mode === 'verify-ca' && ca === undefined) {
    const problem = 'asks for verify-ca, which needs the file of that authority in sslrootcert';
    throw parameters.invalid('sslmode', problem);
  }
  const verifyIdentity = mode === 'verify-full' || parameters.get('sslrootcert') === 'system';
  return {
    // As in libpq, `require` checks the authority too once it has been given one.
    rejectUnauthorized: verifyIdentity || ca !== undefined,
    ca,
    cert,
    key,
    passphrase: parameters.get('sslpassword'),
    crl,
    verifyIdentity,
    checkServerIdentity: (_name, peer) =>
      verifyIdentity ? checkServerIdentity(host, peer) : undefined,
  };
}

function tlsMode(parameters: DatabaseParameters): TlsMode {
  const written = parameters.get('sslmode');
  if (written === undefined) {
    if (FILES.some((name) => parameters.get(name) !== undefined)) return 'verify-full';
    return parameters.get('channel_binding') === 'require' ? 'require' : 'disable';
  }
  const mode = TLS_MODES.get(written.toLowerCase());
  if (mode) return mode;
  throw parameters.invalid(
    'sslmode',
    `has the TLS mode '${written}'. Use disable, require, verify-ca or verify-full: a connection never falls back from TLS to plain text`,
  );
}
