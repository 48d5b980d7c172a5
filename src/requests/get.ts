import type { HeaderValues } from '../job/fetch';
import type { RequestOptions } from '../job/sources/request';
import type { Reply } from './exchange';
import { isGood, refusalOf, startOfBody } from './refusal';
import { rowRangeIn } from './row-range';
import { Service, type RequestScope } from './service';
import { httpUrl } from './url';

/**
 * Gets a URL whose body is to be streamed. The reply is a success, a range of rows, or a 304 if `conditions` (such
 * as `if-none-match`) asked for one. Read its body to the end, or close it.
 */
export async function get(
  url: string,
  { headers, auth, timeout, retries }: RequestOptions,
  scope: RequestScope,
  conditions: HeaderValues = {},
  service = new Service(scope),
): Promise<Reply> {
  const conditional = Object.values(conditions).some((value) => value !== undefined);
  const call = { url: httpUrl(url, scope.redactor), headers, auth, timeout, retries };
  return service.call({ ...call, defaultHeaders: conditions }, async (reply) => {
    const { status } = reply;
    const isRangeOfRows = status === 206 && rowRangeIn(reply.headers) !== undefined;
    if (isGood(status) || isRangeOfRows || (conditional && status === 304)) return reply;
    throw refusalOf(reply, String(await startOfBody(reply)), scope.redactor);
  });
}
