import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { adminTokenFile } from '../../config/home';
import { codeOf, messageOf } from '../../support/errors';
import { Redactor } from '../../support/secrets';
import { remark } from '../output';
import { remoteServer, type RemoteFlags } from '../remote';

const PING_PATIENCE_MS = 3000;
const END_ATTEMPTS = 3;
const RETRY_AFTER_MS = 500;
const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a command as an external job. Nothing that goes wrong with the pings changes its outcome. */
export async function exec(
  job: string,
  [file = '', ...args]: string[],
  flags: RemoteFlags,
): Promise<number> {
  // By this the server knows a ping that is sent again, or that comes after a later one.
  const runKey = randomUUID();
  const ping = async (signal: string, attempts: number, message?: string): Promise<void> => {
    try {
      await sendPing(
        `${encodeURIComponent(job)}/${signal}?rid=${runKey}`,
        message,
        attempts,
        flags,
      );
    } catch (error) {
      const cause = new Redactor(process.env).redact(messageOf(error));
      remark(`freshet: the server was not told of ${job}: ${cause}`);
    }
  };
  // The command doesn't wait for the server.
  const started = ping('start', 1);
  const { code, message } = await runCommand(file, args);
  await started;
  await ping(String(code), END_ATTEMPTS, message);
  return code;
}

/** The exit code is the one that a shell would give. */
async function runCommand(
  file: string,
  args: string[],
): Promise<{ code: number; message?: string }> {
  const child = spawn(file, args, { stdio: 'inherit' });
  for (const signal of PASSED_ON) process.on(signal, () => child.kill(signal));
  try {
    const [code, signal] = (await once(child, 'exit')) as [number, null] | [null, NodeJS.Signals];
    return signal
      ? { code: 128 + constants.signals[signal], message: `It was ended by ${signal}.` }
      : { code };
  } catch (error) {
    const message = `The command could not be started: ${messageOf(error)}`;
    remark(`freshet: ${message}`);
    return { code: codeOf(error) === 'ENOENT' ? 127 : 126, message };
  }
}

async function sendPing(
  path: string,
  body: string | undefined,
  attempts: number,
  flags: RemoteFlags,
): Promise<void> {
  const { url, token } = await findServer(flags);
  const request = { method: 'POST', body, headers: { authorization: `Bearer ${token}` } };
  for (let attempt = 1; ; attempt++) {
    const signal = AbortSignal.timeout(PING_PATIENCE_MS);
    const reply = await fetch(`${url}/ping/${path}`, { ...request, signal }).catch(
      (error: unknown) => {
        if (attempt === attempts) throw error;
      },
    );
    if (reply?.ok) return;
    if (reply && (reply.status < 500 || attempt === attempts))
      throw new Error(await refusalIn(reply));
    await sleep(RETRY_AFTER_MS);
  }
}

async function refusalIn(reply: Response): Promise<string> {
  const body = (await reply.json().catch(() => null)) as { errors?: { message?: string }[] } | null;
  return `HTTP ${reply.status}. ${body?.errors?.[0]?.message ?? ''}`;
}

/** The server that was named, or else the one of the project in the working folder. */
async function findServer(flags: RemoteFlags): Promise<{ url: string; token: string }> {
  const { FRESHET_TOKEN, FRESHET_PING_TOKEN, FRESHET_ADMIN_TOKEN } = process.env;
  const named = remoteServer(flags)?.url;
  const given = FRESHET_TOKEN || FRESHET_PING_TOKEN || FRESHET_ADMIN_TOKEN;
  if (named && given) return { url: named, token: given };
  if (named) throw new Error('Set FRESHET_TOKEN to a ping token.');

  const { readConfig } = await import('../project.js');
  const { settingsOf } = await import('../../config/settings.js');
  const { host, port, tokens, home } = settingsOf(await readConfig());
  const configured = tokens.find(({ role }) => role !== 'viewer')?.token;
  const token = given || (configured ?? readFileSync(adminTokenFile(home), 'utf8').trim());
  return { url: `http://${host.includes(':') ? `[${host}]` : host}:${port}`, token };
}
