import type { FreshetConfig } from '../job/config';
import { isSecretName, type Redactor } from '../support/secrets';

// A path that is this long may be what makes the URL a secret.
const SHORTEST_SECRET_PATH = 16;

export function learnChannelSecrets(
  redactor: Redactor,
  { channels = {}, heartbeat }: FreshetConfig,
): void {
  for (const config of [...Object.values(channels), heartbeat ?? {}]) {
    if ('url' in config && typeof config.url === 'string') learnUrl(redactor, config.url);
  }
  for (const config of Object.values(channels)) {
    if (config.type === 'email') redactor.add(config.password ?? '');
    else if (config.type !== 'slack') {
      for (const [name, value = ''] of Object.entries(config.headers ?? {})) {
        if (isSecretName(name)) redactor.add(value);
      }
    }
    if (config.type === 'webhook') {
      for (const key of [config.secret].flat()) redactor.add(key?.replace('whsec_', '') ?? '');
    }
  }
}

/** A server's error page may quote the path, or its token. Plain words in it may be a job's name. */
function learnUrl(redactor: Redactor, text: string): void {
  const { pathname } = new URL(text);
  redactor.addFromUrl(text);
  if (pathname !== '/') redactor.add(text);
  const tokens = pathname.split('/').filter((part) => /[A-Z\d]/.test(part));
  for (const part of [pathname, ...tokens]) {
    if (part.length >= SHORTEST_SECRET_PATH) redactor.add(part);
  }
}
