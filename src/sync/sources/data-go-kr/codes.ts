import { AccessError, TransientError } from '../http/retry';

type Kind = new (message: string) => Error;

/** The portal's result codes: what each means, and whether to try again, go on or stop. */
const CODES: Record<string, [Kind, string]> = {
  '01': [TransientError, 'The service had an error of its own.'],
  '02': [TransientError, "The service's database had an error."],
  '04': [Error, 'The portal could not pass the request on. Check the URL.'],
  '05': [TransientError, 'The service timed out behind the portal.'],
  '10': [Error, "A parameter is wrong. Compare `params` and `pageSize` with the service's guide."],
  '11': [Error, "A required parameter is missing. Compare `params` with the service's guide."],
  '12': [AccessError, 'There is no such service, or it was retired. Check the URL.'],
  '20': [
    AccessError,
    'Access to this service is denied. Apply for it on data.go.kr, or wait for approval.',
  ],
  '21': [AccessError, 'The service key is suspended for now.'],
  '22': [
    AccessError,
    'The daily quota of calls is used up. Raise `pageSize`, run less often, or apply for more traffic.',
  ],
  '23': [TransientError, 'Too many calls a second. Lower `rate` or `concurrency`.'],
  '29': [AccessError, "The portal has blocked this machine's IP address."],
  '30': [
    AccessError,
    'The service key is not registered. Check `serviceKey`, and that this service is approved for it; a new key may take a while to work.',
  ],
  '31': [AccessError, 'The service key has expired. Extend its period of use on data.go.kr.'],
  '32': [AccessError, "This machine's IP address is not registered for the key."],
};

/** `0`, `00` and `0000` are one code. */
export function normalCode(code: string): string {
  return /^\d+$/.test(code) ? code.replace(/^0+/, '').padStart(2, '0') : code;
}

export const GOOD = '00';
export const NO_DATA = '03';

export function isKnownCode(code: string): boolean {
  return Object.hasOwn(CODES, code);
}

export function errorOfCode(code: string, words: string): Error {
  const [Kind, meaning] = (isKnownCode(code) && CODES[code]) || [Error, ''];
  return new Kind(
    `data.go.kr answered with code ${code}${words && ` (${words})`}. ${meaning}`.trim(),
  );
}
