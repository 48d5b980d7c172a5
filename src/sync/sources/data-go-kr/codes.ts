import { DAY, HOUR, MINUTE } from '../../../job/duration';
import { AccessError, QuotaError, RequestError, TransientError } from '../../../requests/errors';

type Kind = new (message: string) => RequestError;

// Korea has no daylight saving.
const SEOUL_OFFSET = 9 * HOUR;
/** The portal's clock may be behind ours, and a call just too early would wait another day. */
const CLOCK_MARGIN = MINUTE;

/** The portal counts calls by the day in Seoul. */
class DailyQuotaError extends QuotaError {
  constructor(message: string) {
    super(message, (now) => now - ((now + SEOUL_OFFSET) % DAY) + DAY + CLOCK_MARGIN);
  }
}

/** The portal's result codes: what each means, and whether to try again, go on or stop. */
const CODES: Record<string, [Kind, string]> = {
  '01': [TransientError, 'The service had an error of its own.'],
  '02': [TransientError, "The service's database had an error."],
  '04': [RequestError, 'The portal could not pass the request on. Check the URL.'],
  '05': [TransientError, 'The service timed out behind the portal.'],
  '10': [
    RequestError,
    "A parameter is wrong. Compare `params` and `pageSize` with the service's guide.",
  ],
  '11': [
    RequestError,
    "A required parameter is missing. Compare `params` with the service's guide.",
  ],
  '12': [AccessError, 'There is no such service, or it was retired. Check the URL.'],
  '20': [
    AccessError,
    'Access to this service is denied. Check that `serviceKey` is set, and apply for the service on data.go.kr or wait for approval.',
  ],
  '21': [AccessError, 'The service key is suspended for now.'],
  '22': [
    DailyQuotaError,
    'The daily quota of calls is used up. To need fewer days, raise `pageSize` or apply for more traffic.',
  ],
  '23': [TransientError, 'Too many calls a second. Lower `rate` or `concurrency`.'],
  '29': [AccessError, "The portal has blocked this machine's IP address."],
  '30': [
    AccessError,
    'The service key is not registered. Check `serviceKey`, and that this service is approved for it; a new key may take a while to work.',
  ],
  '31': [AccessError, 'The service key has expired. Extend its period of use on data.go.kr.'],
  '32': [AccessError, "This machine's IP address is not registered for the key."],
  '33': [AccessError, 'The service takes only signed calls, which Freshet does not make.'],
  '99': [RequestError, 'The service names no cause. Compare `params` with its guide.'],
};

/** Some refusals have only the name of their code. */
export const CODE_NAMED = new Map(
  Object.entries({
    APPLICATION_ERROR: '01',
    HTTP_ERROR: '04',
    NO_OPENAPI_SERVICE_ERROR: '12',
    SERVICE_ACCESS_DENIED_ERROR: '20',
    LIMITED_NUMBER_OF_SERVICE_REQUESTS_EXCEEDS_ERROR: '22',
    LIMITED_NUMBER_OF_SERVICE_REQUESTS_PER_SECOND_EXCEEDS_ERROR: '23',
    SERVICE_KEY_IS_NOT_REGISTERED_ERROR: '30',
    DEADLINE_HAS_EXPIRED_ERROR: '31',
    UNREGISTERED_IP_ERROR: '32',
  }),
);

/** Codes of odcloud, and of some newer services, with the usual code that means the same. */
const ALIASES: Record<string, string> = {
  '-3': '12',
  '-4': '30',
  '-9': '12',
  '-10': '22',
  '-401': '30',
};

/** `0`, `00` and `0000` are one code. */
export function normalCode(code: string): string {
  return /^\d+$/.test(code) ? code.replace(/^0+/, '').padStart(2, '0') : code;
}

export const GOOD = '00';
export const NO_DATA = '03';

export function isKnownCode(code: string): boolean {
  return Object.hasOwn(CODES, code) || Object.hasOwn(ALIASES, code);
}

/** `answer` is how the portal put it. */
export function errorOfCode(code: string, answer: string): RequestError {
  const known = isKnownCode(code) && CODES[ALIASES[code] ?? code];
  const [Kind, meaning] = known || [RequestError, ''];
  return new Kind(`data.go.kr answered ${answer}. ${meaning}`.trim());
}
