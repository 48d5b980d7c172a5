import type { IncomingMessage } from 'node:http';
import { HttpError } from '../http';

const KEPT_BYTES = 1024 * 1024;
const KEPT_START_BYTES = 1024;

/** What stands in place of the middle of a body that was too long to keep. */
export const CUT = '\n[cut]\n';

/**
 * A ping's body, however long: of a long one, the start and the end. If a framework in front has
 * read it already, this is what that made of it.
 */
export async function readPingText(request: IncomingMessage): Promise<unknown> {
  if (request.readableEnded) return (request as { body?: unknown }).body;
  let start: Buffer | undefined;
  let [chunks, bytes]: [Buffer[], number] = [[], 0];
  try {
    for await (const chunk of request as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes <= 2 * KEPT_BYTES) continue;
      const all = Buffer.concat(chunks);
      start ??= Buffer.from(all.subarray(0, KEPT_START_BYTES));
      [chunks, bytes] = [[all.subarray(-KEPT_BYTES)], KEPT_BYTES];
    }
  } catch {
    throw new HttpError(400, 'BAD_REQUEST', "The request's body was cut short.");
  }
  const end = Buffer.concat(chunks).toString();
  return start ? `${start.toString()}${CUT}${end}` : end;
}
