import { Observed } from '../lib/observed';
import { dataOf, post, RequestError } from './client';
import { forgetAllTokens, forgetToken, storedToken, storeToken } from './token';

export interface Session {
  /** Null when the application that mounts Freshet vouches for the reader. */
  token: string | null;
  name: string;
  role: 'ADMIN' | 'VIEWER';
}

/** Undefined until the server has said who the reader is, and null for an anonymous caller. */
export const session = new Observed<Session | null | undefined>(undefined);

/** Whether the last session ended because the server refused its token. */
export const tokenExpired = new Observed(false);

export const isAdmin = (): boolean => session.value?.role === 'ADMIN';

export const isRefusal = (error: unknown): boolean =>
  error instanceof RequestError && (error.code === 'UNAUTHENTICATED' || error.code === 'FORBIDDEN');

async function identify(token: string | null): Promise<Session> {
  const { me } = dataOf(await post<{ me: Omit<Session, 'token'> }>(token, '{ me { name role } }'));
  return { ...me, token };
}

function expire(token: string | null): void {
  forgetToken(token);
  tokenExpired.set(token !== null);
  session.set(null);
}

/** Throws if the server can't be asked, which is no reason to forget a token. */
export async function resumeSession(): Promise<void> {
  const token = storedToken();
  try {
    session.set(await identify(token));
    followSignOut();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    expire(token);
  }
}

export async function signIn(token: string, remember: boolean): Promise<void> {
  tokenExpired.set(false);
  // A header can't carry anything else, and fetch's refusal would look like a server that is down.
  if (!/^[ -~]+$/.test(token)) throw new RequestError('UNAUTHENTICATED', 'That is no token.');
  const reader = await identify(token);
  storeToken(token, remember);
  session.set(reader);
}

export function signOut(): void {
  forgetAllTokens();
  session.set(null);
}

/** Ends this tab's session if another tab has signed out. */
function followSignOut(): void {
  const token = session.value?.token;
  if (token && token !== storedToken()) session.set(null);
}
// A tab that was frozen, or left and come back to, may have missed the storage event.
for (const event of ['storage', 'pageshow', 'visibilitychange']) {
  addEventListener(event, followSignOut);
}

/** Asks as the reader. A token that the server no longer knows ends the session. */
export async function ask<Data>(
  query: string,
  variables?: object,
  patienceMs?: number,
): Promise<Data> {
  const asker = session.value;
  const token = asker?.token ?? null;
  try {
    return dataOf(await post<Data>(token, query, variables, patienceMs));
  } catch (error) {
    const unknown = error instanceof RequestError && error.code === 'UNAUTHENTICATED';
    if (unknown && session.value === asker) expire(token);
    throw error;
  }
}
