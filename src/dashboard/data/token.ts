// Where the token is kept: in local storage for all tabs, or in session storage for one.
// No tab can reach another's session storage. So sign-outs are counted in local storage, and a
// tab's own token is good only while that count is what it was at sign-in.
import { ENDPOINT } from './client';

// Two servers may be mounted on one origin.
const TOKEN = `freshet.token:${ENDPOINT.pathname}`;
const SIGN_OUTS = `freshet.signOuts:${ENDPOINT.pathname}`;

const signOutsIn = (storage: Storage): number => Number(storage.getItem(SIGN_OUTS));

export function storedToken(): string | null {
  if (signOutsIn(sessionStorage) !== signOutsIn(localStorage)) sessionStorage.removeItem(TOKEN);
  return sessionStorage.getItem(TOKEN) ?? localStorage.getItem(TOKEN);
}

export function storeToken(token: string, remember: boolean): void {
  sessionStorage.removeItem(TOKEN);
  sessionStorage.setItem(SIGN_OUTS, `${signOutsIn(localStorage)}`);
  (remember ? localStorage : sessionStorage).setItem(TOKEN, token);
}

export function forgetToken(token: string | null): void {
  for (const storage of [sessionStorage, localStorage]) {
    if (storage.getItem(TOKEN) === token) storage.removeItem(TOKEN);
  }
}

/** In every tab of this browser. */
export function forgetAllTokens(): void {
  sessionStorage.removeItem(TOKEN);
  localStorage.removeItem(TOKEN);
  localStorage.setItem(SIGN_OUTS, `${signOutsIn(localStorage) + 1}`);
}
