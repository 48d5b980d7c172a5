import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { RequestError } from '../data/client';
import { isRefusal, signIn, tokenExpired } from '../data/session';
import { useObserved } from '../lib/observed';
import { Icon } from '../parts/icon';
import { LanguageChoice } from '../parts/language-choice';
import { Problem } from '../parts/loaded';
import { useAttempt } from '../parts/use-attempt';
import { t } from '../words';

async function submit(form: FormData): Promise<void> {
  await signIn((form.get('token') as string).trim(), form.has('remember')).catch(
    (error: RequestError) => {
      if (!isRefusal(error)) throw error;
      throw new Error(error.code === 'FORBIDDEN' ? t.signIn.pingOnly : t.signIn.wrong);
    },
  );
}

export function SignIn(): VNode {
  const { attempt, busy, problem } = useAttempt();
  const expired = useObserved(tokenExpired);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  return (
    <main class="sign-in">
      <form
        class="card form"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          attempt(() => submit(form));
        }}
      >
        <h1 class="brand">
          <Icon look={['waves', 'busy']} />
          Freshet
        </h1>
        <label>
          {t.signIn.token}
          <input
            ref={field}
            name="token"
            type="password"
            autocomplete="current-password"
            required
          />
        </label>
        <label class="check">
          <input name="remember" type="checkbox" />
          {t.signIn.remember}
        </label>
        {problem && <Problem>{problem}</Problem>}
        {expired && <Problem>{t.signIn.expired}</Problem>}
        <button class="primary" aria-disabled={busy}>
          {busy ? t.signIn.waiting : t.signIn.in}
        </button>
        <p class="faint">
          {t.signIn.hint} <code>cat .freshet/admin-token</code>
        </p>
      </form>
      <LanguageChoice />
    </main>
  );
}
