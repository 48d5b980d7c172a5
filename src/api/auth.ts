import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Role } from '../job/config';
import { HttpError } from './http';
import type { RateLimits } from './rate-limits';

export interface Caller {
  /** Recorded with what the caller does. */
  name: string;
  role: Role;
}

export interface NamedToken extends Caller {
  token: string;
}

/** An embedding application's own sign-in. Giving nothing leaves the request to Freshet's tokens. */
export type AuthenticationHook = (
  request: IncomingMessage,
  authorization: string | undefined,
) => Caller | null | undefined | Promise<Caller | null | undefined>;

/** Who is calling: undefined for an anonymous caller. A wrong token is refused. */
export type Authenticate = (
  request: IncomingMessage,
  authorization?: string,
) => Promise<Caller | undefined>;

export class AccessDenied extends HttpError {
  constructor(status: 401 | 403, message: string) {
    if (status === 401) super(status, 'UNAUTHENTICATED', message, { 'www-authenticate': 'Bearer' });
    else super(status, 'FORBIDDEN', message);
  }
}

// Digests have one length, so comparing them tells nothing of a token's length either.
const digestOf = (token: string): Buffer => createHash('sha256').update(token).digest();

export function authenticator(
  tokens: NamedToken[],
  rates: RateLimits,
  hook?: AuthenticationHook,
): Authenticate {
  const known = tokens.map(({ token, ...caller }) => ({ digest: digestOf(token), caller }));
  return async (request, authorization = request.headers.authorization) => {
    const fromHook = await hook?.(request, authorization);
    if (fromHook) return fromHook;
    if (!authorization) return undefined;
    const given = digestOf(authorization.replace(/^Bearer\s+/i, '').trim());
    const [match] = known.filter(({ digest }) => timingSafeEqual(digest, given));
    if (match) return match.caller;
    rates.wrongToken(request);
    throw new AccessDenied(401, 'The token is not one that this server knows.');
  };
}

/** An admin may do anything. The other two roles have nothing in common. */
export function hasRole(caller: Caller | undefined, role: Role): boolean {
  return caller?.role === 'admin' || caller?.role === role;
}

export function requireRole(caller: Caller | undefined, role: Role): Caller {
  if (!caller)
    throw new AccessDenied(401, 'This needs a token. Send `Authorization: Bearer TOKEN`.');
  if (hasRole(caller, role)) return caller;
  throw new AccessDenied(403, `This needs the ${role} role, and the token has ${caller.role}.`);
}
