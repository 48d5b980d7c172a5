// A reader says which options it would have liked, such as an `until` for the notes that it met.
// `add` reads the file again with each, until nothing new is suggested.
import type { Reading } from '../formats/contents';

type Options = Record<string, unknown>;

const MOST_TRIALS = 6;

export type Trial<Result> = (options: Options, suggest: Reading['suggest']) => Promise<Result>;

/** An option that was given is never changed. `isDoubtful` stops a guess that would leave out too much. */
export async function withSuggestedOptions<Result>(
  given: Options,
  trial: Trial<Result>,
  isDoubtful: (result: Result) => boolean,
): Promise<{ options: Options; result: Result }> {
  let lastGood: { options: Options; result: Result } | undefined;
  for (let [options, trials] = [given, 1]; ; trials++) {
    const suggested: Options[] = [];
    const attempt = trial(options, (more) => void suggested.push({ ...more }));
    const result = await attempt.catch(() => undefined);
    const next = suggested.find(
      (more) =>
        Object.keys(more).every((name) => given[name] === undefined) &&
        !('until' in more && result !== undefined && isDoubtful(result)) &&
        JSON.stringify({ ...options, ...more }) !== JSON.stringify(options),
    );
    if (result !== undefined) lastGood = { options, result };
    // A guess that made things worse is taken back, so that nobody is blamed for an option of ours.
    if (!next || trials === MOST_TRIALS) return lastGood ?? { options, result: await attempt };
    options = { ...options, ...next };
  }
}
