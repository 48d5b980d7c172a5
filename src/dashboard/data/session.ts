import { Observed } from '../lib/observed';
import { dataOf, ENDPOINT, post, RequestError } from './client';

export interface Session {
  /** Null when the application that mounts Freshet vouches for the reader. */
  token: string | null;
  name: string;
  role: 'ADMIN' | 'VIEWER';
}

// Two servers may be mounted on one origin.
const TOKEN_KEY = `freshet.token:${ENDPOINT.pathname}`;

/** Undefined until the server has said who the reader is, and null for an anonymous caller. */
export const session = new Observed<Session | null | undefined>(undefined);

export const isAdmin = (): boolean => session.value?.role === 'ADMIN';

export const isRefusal = (error: unknown): boolean =>
  error instanceof RequestError && (error.code === 'UNAUTHENTICATED' || error.code === 'FORBIDDEN');

async function identify(token: string | null): Promise<void> {
  const { me } = dataOf(await post<{ me: Omit<Session, 'token'> }>(token, '{ me { name role } }'));
  session.set({ ...me, token });
}

/** Throws if the server can't be asked, which is no reason to forget a token. */
export async function resumeSession(): Promise<void> {
  try {
    await identify(sessionStorage.getItem(TOKEN_KEY) ?? localStorage.getItem(TOKEN_KEY));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    signOut();
  }
}

export async function signIn(token: string, remember: boolean): Promise<void> {
  // A header can't carry anything else, and fetch's refusal would look like a server that is down.
  if (!/^[ -~]+$/.test(token)) throw new RequestError('UNAUTHENTICATED', 'That is no token.');
  await identify(token);
  (remember ? localStorage : sessionStorage).setItem(TOKEN_KEY, token);
}

export function signOut(): void {
  sessionStorage.removeItem(TOKEN_KEY);
  localStorage.removeItem(TOKEN_KEY);
  session.set(null);
}

/** Asks as the reader. A token that the server no longer knows ends the session. */
export async function ask<Data>(query: string, variables?: object): Promise<Data> {
  const asker = session.value;
  try {
    return dataOf(await post<Data>(asker?.token ?? null, query, variables));
  } catch (error) {
    const unknown = error instanceof RequestError && error.code === 'UNAUTHENTICATED';
    if (unknown && session.value === asker) signOut();
    throw error;
  }
}
