import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { resumeSession, session } from './data/session';
import { useObserved } from './lib/observed';
import { SECOND } from './lib/time';
import { SignIn } from './pages/sign-in';
import { Loading, Problem } from './parts/loaded';
import { showPlainTab } from './parts/tab';
import { Shell } from './shell';
import { language, t } from './words';

const RETRY_MS = 2 * SECOND;

export function App(): VNode {
  const reader = useObserved(session);
  const code = useObserved(language);
  const [failures, setFailures] = useState(0);
  useLayoutEffect(showPlainTab, []);
  useLayoutEffect(() => void (document.documentElement.lang = code), [code]);
  useLayoutEffect(() => {
    const resume = (): void => void resumeSession().catch(() => setFailures(failures + 1));
    setTimeout(resume, failures === 0 ? 0 : RETRY_MS);
  }, [failures]);

  if (reader === undefined) {
    return <main>{failures > 0 ? <Problem>{t.unreachable}</Problem> : <Loading />}</main>;
  }
  return reader === null ? <SignIn /> : <Shell session={reader} />;
}
