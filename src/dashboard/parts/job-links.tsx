import type { VNode } from 'preact';
import type { NamedJob } from '../data/types';
import { link } from '../lib/address';

export function JobLinks({ jobs }: { jobs: NamedJob[] }): VNode {
  return (
    <span class="links prose">
      {jobs.map(({ name, title }) => (
        <a key={name} href={link('jobs', name)} title={name}>
          {title}
        </a>
      ))}
    </span>
  );
}
