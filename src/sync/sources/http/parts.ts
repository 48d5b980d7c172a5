import type { Each } from '../../../job/sources/http';
import type { Params } from '../../../job/fetch';
import { withParams } from '../../../requests/query';
import { httpUrl } from '../../../requests/url';
import { isSecretName, type Redactor } from '../../../support/secrets';

const MOST_PARTS = 100_000;

/** One combination of the values of `each`, or without `each` the whole source. */
export interface Part {
  /** Such as `region=11`. */
  name?: string;
  values: Record<string, string | number>;
  url: URL;
}

export function partsOf(template: string, params: Params, each: Each, redactor: Redactor): Part[] {
  for (const [name, value] of Object.entries(params)) {
    if (isSecretName(name) && typeof value === 'string') redactor.add(value);
  }
  const partWith = (values: Part['values']): Part => {
    let address = template;
    const query: Params = { ...params };
    for (const [name, value] of Object.entries(values)) {
      if (!template.includes(`{${name}}`)) query[name] = value;
      address = address.replaceAll(`{${name}}`, encodeURIComponent(value));
    }
    const name = Object.entries(values).map((entry) => entry.join('='));
    const url = withParams(httpUrl(address, redactor), query);
    return { name: name.join(', ') || undefined, values, url };
  };
  return combinationsOf(each).map(partWith);
}

export function combinationsOf(each: Each): Part['values'][] {
  let combinations: Part['values'][] = [{}];
  for (const [name, list] of Object.entries(each)) {
    // A function's answer was not there to be checked when the job was loaded.
    if (!Array.isArray(list) || list.length === 0 || list.some((value) => value == null)) {
      throw new Error(`each.${name} must list at least one value, as text or numbers.`);
    }
    const values = [...new Set<string | number>(list)];
    if (combinations.length * values.length > MOST_PARTS) {
      throw new Error(
        `each makes more than the limit of ${MOST_PARTS.toLocaleString('en-US')} parts.`,
      );
    }
    combinations = combinations.flatMap((rest) =>
      values.map((value) => ({ ...rest, [name]: value })),
    );
  }
  return combinations;
}
