import type { ComponentChildren, VNode } from 'preact';
import type { Answer } from '../data/use-query';
import { t } from '../words';

interface Props<Data> {
  answer: Answer<Data>;
  children: (data: Data) => ComponentChildren;
}

/** Shows an answer's data. It says so while that is missing, and greys it while it is outdated. */
export function Loaded<Data>({ answer: { data, error, outdated }, children }: Props<Data>): VNode {
  const problem = error?.code === 'UNREACHABLE' ? t.unreachable : error?.message;
  return (
    <>
      {problem && (
        <div class={data ? 'not-renewed' : ''}>
          <Problem>{problem}</Problem>
        </div>
      )}
      {data && <div class={`answer ${outdated ? 'outdated' : ''}`}>{children(data)}</div>}
      {!data && !error && <Loading />}
    </>
  );
}

export const Loading = (): VNode => <p class="empty loading">{t.loading}</p>;

export function Problem({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="notice bad" role="alert">
      {children}
    </p>
  );
}
