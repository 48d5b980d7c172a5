import { InvalidArgumentError } from 'commander';
import { isRecord, type Json, type JsonObject } from '../support/json';

export function jsonObject(text: string): JsonObject {
  try {
    const value: unknown = JSON.parse(text);
    if (isRecord(value)) return value as JsonObject;
  } catch {
    // The message below fits this too.
  }
  throw new InvalidArgumentError(`It must be a JSON object, such as '{"year":2026}'.`);
}

/** The one value of a key, or a JSON object with one for each of its columns. */
export function rowKeys(text: string, earlier: Json[] = []): Json[] {
  return [...earlier, text.trimStart().startsWith('{') ? jsonObject(text) : text];
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function runId(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a run's id, such as 42. `freshet runs` lists them.");
}

export function oneOf(...choices: string[]): (text: string) => string {
  return (text) => {
    const choice = choices.find((word) => word.toLowerCase() === text.toLowerCase());
    if (choice) return choice;
    throw new InvalidArgumentError(`It must be one of ${choices.join(', ')}.`);
  };
}

/** For an option that may be given several times. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
