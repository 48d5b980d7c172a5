import type { RequestError } from '../../../requests/errors';
import { isRecord } from '../../../support/json';
import { clipped } from '../../../support/words';
import type { Body } from '../http/body';
import { isBlank, textOf } from '../../formats/signs';
import { countOf, fieldsOf, valueAt } from '../http/paths';
import { CODE_NAMED, errorOfCode, GOOD, isKnownCode, NO_DATA, normalCode } from './codes';

const ENVELOPE_FIELD =
  /^(result(Code|Msg)|(total|match|current)Count|pageNo|numOfRows|page|perPage|dataType|type)$/;

/** The first of these paths that the reply has, with or without an element around them all. */
function fieldIn({ value }: Body, ...paths: string[]): unknown {
  const wrapped = isRecord(value) && Object.keys(value).length === 1;
  const roots = [value, valueAt(value, 'response'), wrapped ? Object.values(value)[0] : undefined];
  return roots
    .flatMap((root) => paths.map((path) => valueAt(root, path)))
    .find((found) => found !== undefined);
}

const statusField = (body: Body, name: string): string | undefined =>
  textOf(fieldIn(body, `cmmMsgHeader.${name}`, `header.${name}`, name));

export function codeIn(body: Body): string | undefined {
  const code = statusField(body, 'returnReasonCode') ?? statusField(body, 'resultCode');
  return code ? normalCode(code) : CODE_NAMED.get(statusField(body, 'returnAuthMsg') ?? '');
}

export function errorIn(body: Body): RequestError | undefined {
  const code = codeIn(body);
  if (code === undefined || code === GOOD || code === NO_DATA) return undefined;
  // Whether an unknown code may pass is for the status to say.
  if (body.status >= 400 && !isKnownCode(code)) return undefined;
  const words = ['resultMsg', 'errMsg', 'returnAuthMsg'].flatMap(
    (name) => statusField(body, name) ?? [],
  );
  const said = clipped(body.redact(words.join(', ')), 300);
  return errorOfCode(code, `with code ${clipped(code, 40)}${said && ` (${said})`}`);
}

export function isOdcloud({ value }: Body): boolean {
  return isRecord(value) && 'perPage' in value && Array.isArray(value.data);
}

export function totalIn(body: Body): number | undefined {
  // On odcloud `totalCount` is the whole dataset, whatever the conditions asked for.
  return countOf(fieldIn(body, 'matchCount', 'body.totalCount', 'header.totalCount', 'totalCount'));
}

export function itemsIn(body: Body): unknown[] {
  const holder = fieldIn(body, 'body.items', 'items', 'body.item', 'item', 'data');
  const unwrapped = (value: unknown): unknown =>
    isRecord(value) && 'item' in value && Object.keys(value).length === 1 ? value.item : value;
  const rows =
    isRecord(holder) && 'item' in holder
      ? [holder.item].flat()
      : [holder].flat().flatMap(unwrapped);
  return rows.every(isBlank) ? [] : rows;
}

/** Whether the reply is a good one with nothing in it, rather than one with rows in an odd place. */
export function saysNoRows(body: Body): boolean {
  const total = totalIn(body);
  if (codeIn(body) !== GOOD && total === undefined) return false;
  return fieldsOf(body.value).every(({ key, value }) => {
    if (Array.isArray(value)) return value.every(isBlank);
    return isRecord(value) || isBlank(value) || total !== undefined || ENVELOPE_FIELD.test(key);
  });
}
