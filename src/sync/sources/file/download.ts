import { createHash } from 'node:crypto';
import { SECOND } from '../../../job/duration';
import type { FileOptions } from '../../../job/sources/file';
import { get } from '../../../requests/get';
import { Service } from '../../../requests/service';
import { httpUrl } from '../../../requests/url';
import { isRecord } from '../../../support/json';
import { MOST_UNPACKED_BYTES } from '../../../data/limits';
import type { SourceRequest } from '../source';
import type { Origin } from './origin';
import { limited } from './unpack';

// A URL may hold a secret, so only its hash is stored.
const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex');
const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

export async function download(
  url: string,
  options: FileOptions,
  request: SourceRequest,
): Promise<Origin> {
  const asked = hashOf(url);
  const known = isRecord(request.memory) && request.memory.asked === asked ? request.memory : {};
  // Rows of an unfinished pass may be of another version than the one that a 304 would vouch for.
  const conditions =
    request.position === undefined
      ? { 'if-none-match': textOf(known.etag), 'if-modified-since': textOf(known.lastModified) }
      : {};
  const service = new Service(request);
  const { headers, auth, timeout, retries, maxUnpackedBytes = MOST_UNPACKED_BYTES } = options;
  const access = { headers, auth, timeout, retries };
  request.share?.({ home: httpUrl(url, request.redactor), service, options: access });
  let reply = await get(url, access, request, conditions, service);
  const answered = (): string => hashOf(reply.url.origin + reply.url.pathname);
  if (reply.status === 304) {
    reply.close();
    if (known.answered === answered()) return { memory: request.memory, close: reply.close };
    // The link now leads to another file, whose date says nothing of the one that was read.
    reply = await get(url, access, request, {}, service);
  }

  const { etag, date = '', 'last-modified': modified = '' } = reply.headers;
  // A file can change again within the second that its date names.
  const settled = Date.parse(date) - Date.parse(modified) >= SECOND;
  const lastModified = settled && !etag ? modified : null;
  return {
    bytes: { chunks: reply.isUnpacked ? limited(reply.body, maxUnpackedBytes) : reply.body },
    identity: etag && !etag.startsWith('W/') ? hashOf(`${asked} ${answered()} ${etag}`) : undefined,
    memory: { asked, answered: answered(), etag: etag ?? null, lastModified },
    headers: reply.headers,
    close: reply.close,
  };
}
