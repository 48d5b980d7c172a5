// A reply with status 200 may report a failure beside fewer rows than it should have. It does so by
// its service's own marks, by a code with a message, or in words.
import { QuotaError, RequestError } from '../../../requests/errors';
import { clipped } from '../../../support/words';
import { flagOf, textOf } from '../../formats/signs';
import { markIn, type Envelope, type EnvelopeField, type Sign } from './envelope';
import { wordsOf } from './field-names';

/** A field is a notice if its path has only these words. So `margin_of_error` is none. */
const NOTICE =
  /^(err|errors?|message|msg|remark|status|code|cd|success|ok|result|return|response|meta|metadata|header|head|text|detail|reason)$/;
const FAILURE =
  /\b(errors?|fail(s|ed|ure)?|exception|timed? ?out|exceed(s|ed)|unavailable|partial|incomplete|truncated)\b|오류|실패|초과/i;
const NO_FAILURE = /\b(no|not|without|0) ?(errors?|fail)|(오류|에러|실패|이상|문제).?\s?없/i;
/** This is no failure of a reply without rows. Beside rows, it is a part of them that wasn't found. */
const NOTHING_FOUND = /\b(no|not|without|0) ?(data|results?|records?|found)|없/i;
const FAILED_FLAG = /^((meta|metadata|query|search|is|has) )*(timed ?out|failed)$/;
/** Most warnings are harmless, so one counts only if it says that rows are missing. */
const WARNING = /^((meta|metadata) )?warnings?( message)?$/;
const CUT_SHORT =
  /\b(partial|incomplete|truncated) (results?|data|response)\b|\b(results?|data|response|rows|records)( \w+){0,2} (partial|incomplete|truncated)\b/i;
const GOOD = /^(0+|2\d\d|ok|none|null|false|no?|success(ful)?|정상)\.?$/i;
const BAD_CODE = /^([45]\d\d|-\d+)$/;
const LONGEST_QUOTE = 300;

/** What the reply reports, if it is a failure. With `onlyKnown`, the job judges the rest by its `check`. */
export function failureIn(
  envelope: Envelope,
  redact: (text: string) => string,
  onlyKnown = false,
): RequestError | undefined {
  const { service, rows } = envelope;
  if (markIn(envelope, service?.noRows)) return undefined;
  const notices = envelope.fields.filter(isNotice);
  const capped = markIn(envelope, service?.capped);
  const mark = capped ?? markIn(envelope, service?.failed);
  const reported =
    notices.find((field) => isFailure(field, notices, rows)) ?? envelope.fields.find(saysCutShort);
  const sign = mark ?? (onlyKnown ? undefined : reported);
  if (!sign) return undefined;

  const said = [sign, ...besideIt(sign, notices)].map(
    ({ path, value }) => `'${path}' is ${JSON.stringify(String(value))}`,
  );
  const quote = clipped(redact(said.join(' and ')), LONGEST_QUOTE);
  if (!service || !mark) {
    const fix =
      rows > 0
        ? ' If that is no failure, read it with http() and give that a `check` of its own.'
        : '';
    return new RequestError(`The reply is an error: ${quote}.${fix}`);
  }
  const Kind = markIn(envelope, service.usedUp) ? QuotaError : RequestError;
  const advice = capped ? ` ${service.advice}` : '';
  return new Kind(`${service.name} did not give all rows: ${quote}.${advice}`);
}

const nameOf = ({ steps }: EnvelopeField): string[] => steps.flatMap(wordsOf);
const textIn = ({ value }: Sign): string => (textOf(value) ?? '').replaceAll('_', ' ');
const parentOf = ({ path }: Sign): string => path.slice(0, path.lastIndexOf('.') + 1);

function isNotice(field: EnvelopeField): boolean {
  const name = nameOf(field);
  return !field.inHeader && name.length > 0 && name.every((word) => NOTICE.test(word));
}

function besideIt(sign: Sign, notices: EnvelopeField[]): EnvelopeField[] {
  return notices.filter(
    (other) => other !== sign && parentOf(other) === parentOf(sign) && textIn(other),
  );
}

function saysCutShort(field: EnvelopeField): boolean {
  const name = field.inHeader ? '' : nameOf(field).join(' ');
  if (field.value === true) return FAILED_FLAG.test(name);
  return WARNING.test(name) && CUT_SHORT.test(textIn(field));
}

function isFailure(field: EnvelopeField, notices: EnvelopeField[], rows: number): boolean {
  const name = nameOf(field);
  const text = textIn(field);
  const others = besideIt(field, notices).map(textIn);
  const namesError = name.some((word) => word.startsWith('err'));
  const says = (pattern: RegExp): boolean => [text, ...others].some((words) => pattern.test(words));
  if (says(NO_FAILURE) || (rows === 0 && says(NOTHING_FOUND))) return false;
  if (/^(success|ok)$/.test(name.at(-1)!)) return flagOf(field.value) === false;
  if (field.value === true) return /^err/.test(name.at(-1)!);
  if (text === '' || GOOD.test(text)) return false;
  // A number needs a message: alone, `code: 410` may be a country, and `error: 3` a margin.
  if (!/\p{L}/u.test(text))
    return (
      (namesError || BAD_CODE.test(text)) &&
      others.some((words) => /\p{L}/u.test(words) && !GOOD.test(words))
    );
  return FAILURE.test(text) || (namesError && !others.some((code) => /^0+$/.test(code)));
}
