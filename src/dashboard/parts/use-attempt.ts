import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { RequestError } from '../data/client';
import { t } from '../words';

interface Attempts {
  /** Does the work, unless the last is still under way. */
  attempt: (work: () => Promise<void>) => void;
  busy: boolean;
  problem: string | undefined;
}

export function useAttempt(): Attempts {
  const underWay = useRef(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  // A message is about the last thing that the reader did, so it goes with the next.
  useLayoutEffect(() => {
    if (problem === undefined) return;
    const listening = new AbortController();
    const forget = ({ target }: Event): void => {
      if ((target as Element).closest('a, button, input, select, textarea')) setProblem(undefined);
    };
    for (const event of ['click', 'input'])
      addEventListener(event, forget, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [problem]);
  async function attempt(work: () => Promise<void>): Promise<void> {
    if (underWay.current) return;
    setBusy((underWay.current = true));
    setProblem(undefined);
    try {
      await work();
    } catch (error) {
      const unreachable = error instanceof RequestError && error.code === 'UNREACHABLE';
      setProblem(unreachable ? t.unreachable : (error as Error).message);
    }
    setBusy((underWay.current = false));
  }
  return { attempt: (work) => void attempt(work), busy, problem };
}
