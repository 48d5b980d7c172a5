// A run's parameters wait in the history store until some instance starts it, and may hold a
// secret. Those that do are stored masked, beside a copy that is encrypted with a key made from an
// admin token: a secret that instances share, and that the store never holds.
import { createCipheriv, createDecipheriv, randomBytes, scrypt } from 'node:crypto';
import { isDeepStrictEqual, promisify } from 'node:util';
import type { Run } from '../../history/entities/run';
import type { JsonObject } from '../../support/json';
import { withoutSecrets } from '../../support/secrets';

export type StoredParams = Pick<Run, 'params' | 'sealedParams'>;

const CIPHER = 'aes-256-gcm';
const KEY_BYTES = 32;

const keyOf = (token: string, salt: Buffer): Promise<Buffer> =>
  promisify<string, Buffer, number, Buffer>(scrypt)(token, salt, KEY_BYTES);

export class ParamsSeal {
  /** The first token seals, and any of them opens. */
  constructor(private readonly adminTokens: () => string[]) {}

  async seal(given: JsonObject): Promise<StoredParams> {
    const text = JSON.stringify(given);
    const params = withoutSecrets(given);
    if (isDeepStrictEqual(params, JSON.parse(text))) return { params, sealedParams: null };
    const [salt, nonce] = [randomBytes(16), randomBytes(12)];
    const cipher = createCipheriv(CIPHER, await keyOf(this.adminTokens()[0] ?? '', salt), nonce);
    const sealed = Buffer.concat([cipher.update(text), cipher.final()]);
    const parts = [salt, nonce, cipher.getAuthTag(), sealed];
    return { params, sealedParams: parts.map((part) => part.toString('base64url')).join('.') };
  }

  async open({ params, sealedParams }: StoredParams): Promise<JsonObject> {
    if (sealedParams === null) return params;
    const parts = sealedParams.split('.').map((part) => Buffer.from(part, 'base64url'));
    const [salt, nonce, tag, sealed] = parts as [Buffer, Buffer, Buffer, Buffer];
    for (const token of this.adminTokens()) {
      const decipher = createDecipheriv(CIPHER, await keyOf(token, salt), nonce).setAuthTag(tag);
      try {
        const text = Buffer.concat([decipher.update(sealed), decipher.final()]).toString();
        return JSON.parse(text) as JsonObject;
      } catch {
        // It was sealed with another token.
      }
    }
    throw new Error(
      "its secret parameters were encrypted with an admin token that this instance doesn't have. Give every instance the same FRESHET_ADMIN_TOKEN, and start the run again.",
    );
  }
}

/** For a run that has ended. One that an earlier release queued has its secrets in `params`. */
export function forgetSecrets(run: Run): void {
  run.params = withoutSecrets(run.params);
  run.sealedParams = null;
}
