import { Socket } from 'node:net';
import type { EmailChannel } from '../../job/channels';
import { MINUTE } from '../../job/duration';
import { codeOf, messageOf } from '../../support/errors';
import { clipped } from '../../support/words';
import { SEND_TIMEOUT_MS, SendError, type Transport } from './transport';
import { paragraphsOf, summaryOf } from './wording';

const LONGEST_SUBJECT = 200;
// A server that has the whole message will most likely deliver it, so giving up early sends copies.
// This is the wait that RFC 5321 asks for, in 4.5.3.2.6.
const WAIT_AFTER_DATA_MS = 10 * MINUTE;
const ADVICE = new Map([
  ['EAUTH', 'Check user and password.'],
  ['ETLS', "Check port and tls; a relay without TLS needs tls: 'none'."],
  ['ESOCKET', 'Check host, port and tls.'],
  ['EENVELOPE', 'Check from and to, and whether the server wants a user and password.'],
]);

/** How nodemailer tells of one recipient that the server would not take. */
interface Refusal {
  recipient?: string;
  response?: string;
  responseCode?: number;
}

const bare = (address: string): string => /<(.+)>$/.exec(address)?.[1] ?? address;
const isFinal = ({ responseCode = 0 }: Refusal): boolean => responseCode >= 500;

export const toEmail: Transport<EmailChannel> = async (config, message, signal, allow) => {
  const { reached = [] } = message;
  const { accepted, refusals } = await submit(config, message, signal, allow);
  if (refusals.length === 0) return undefined;

  const words = refusals
    .map(({ recipient, response }) => `The server refused ${recipient}: ${response}.`)
    .join(' ');
  const all = [...reached, ...accepted];
  // One closed mailbox must not hold up all later mail to the others.
  if (all.length > 0 && refusals.every(isFinal)) return words;
  throw new SendError(words, { reached: all });
};

async function submit(
  ...[config, message, signal, allow]: Parameters<Transport<EmailChannel>>
): Promise<{ accepted: string[]; refusals: Refusal[] }> {
  const { host, user, password: pass, from, to } = config;
  const tls = config.tls ?? (config.port === 465 ? 'implicit' : 'starttls');
  const { createTransport } = await import('nodemailer');
  // Ours, as nodemailer has no way to call a message off.
  const socket = new Socket();
  const mailer = createTransport({
    host,
    port: config.port ?? (tls === 'implicit' ? 465 : 587),
    secure: tls === 'implicit',
    requireTLS: tls === 'starttls',
    ignoreTLS: tls === 'none',
    auth: user === undefined ? undefined : { user, pass },
    socket,
    connectionTimeout: SEND_TIMEOUT_MS,
    greetingTimeout: SEND_TIMEOUT_MS,
    socketTimeout: WAIT_AFTER_DATA_MS,
  });
  mailer.use('stream', ({ message: mime }, next) => {
    // The text is read to its end only once the server has asked for it.
    mime.processFunc((text) => text.once('end', () => allow(WAIT_AFTER_DATA_MS)));
    next();
  });
  const reached = new Set(message.reached?.map((address) => address.toLowerCase()));
  const recipients = [to].flat().map(bare);
  const remaining = recipients.filter((address) => !reached.has(address.toLowerCase()));
  if (remaining.length === 0) return { accepted: [], refusals: [] };

  signal.throwIfAborted();
  const aborted = new Promise<never>((_resolve, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason as Error)),
  );
  const sending = mailer.sendMail({
    envelope: { from: bare(from), to: remaining },
    from,
    to,
    messageId: `<${message.id}@${bare(from).split('@')[1]}>`,
    date: new Date(message.at),
    subject: clipped(`[Freshet] ${summaryOf(message)}`, LONGEST_SUBJECT),
    text: `${paragraphsOf(message).join('\n\n')}\n`,
    // Asks for no out-of-office replies (RFC 3834).
    headers: { 'Auto-Submitted': 'auto-generated' },
  });
  try {
    const { accepted, rejectedErrors = [] } = await Promise.race([sending, aborted]);
    return { accepted, refusals: rejectedErrors };
  } catch (error) {
    socket.destroy();
    const { rejectedErrors } = error as { rejectedErrors?: Refusal[] };
    if (rejectedErrors?.length) return { accepted: [], refusals: rejectedErrors };
    const advice = ADVICE.get(codeOf(error) ?? '') ?? '';
    throw new Error(`${messageOf(error).trim().replace(/\.$/, '')}. ${advice}`.trim());
  }
}
