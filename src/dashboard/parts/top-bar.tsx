import type { VNode } from 'preact';
import { socketOpen, type Doubt } from '../data/live';
import { signOut, type Session } from '../data/session';
import { link } from '../lib/address';
import { useObserved } from '../lib/observed';
import { t } from '../words';
import { Icon } from './icon';
import { LanguageChoice } from './language-choice';

export const SECTIONS = ['jobs', 'runs', 'alerts', 'explorer'] as const;

interface Props {
  session: Session;
  section: string;
  doubt: Doubt | undefined;
}

export function TopBar({ session, section, doubt }: Props): VNode {
  const live = useObserved(socketOpen);
  const state = doubt ?? (live ? 'live' : 'polling');
  return (
    <header class="top">
      <a class="brand" href={link('')}>
        <Icon look={['waves', 'busy']} />
        Freshet
      </a>
      <nav aria-label={t.nav.label}>
        {SECTIONS.map((name) => (
          <a key={name} href={link(name)} aria-current={name === section ? 'page' : undefined}>
            {t.nav[name]}
          </a>
        ))}
      </nav>
      <span class={`connection ${state}`} role="status" title={t.link.about[state]}>
        {t.link[state]}
      </span>
      <LanguageChoice />
      <span class="who faint" title={t.role[session.role]}>
        {session.name}
      </span>
      {session.token !== null && (
        <button class="quiet" onClick={signOut}>
          {t.signIn.out}
        </button>
      )}
    </header>
  );
}
