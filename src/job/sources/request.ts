import type { RunContext } from '../context';
import type { HeaderValues, OAuth2, Patience } from '../fetch';

export interface HeadersContext extends RunContext {
  /** The service has just answered 401 to this request, so a token that was kept is no good. */
  unauthorized: boolean;
}

/** What every source that is fetched over HTTP takes. */
export interface RequestOptions extends Patience {
  /** A function is called for each request. */
  headers?: HeaderValues | ((context: HeadersContext) => HeaderValues | Promise<HeaderValues>);
  auth?: OAuth2;
}
