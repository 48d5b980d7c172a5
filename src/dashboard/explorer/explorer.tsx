import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import type { GraphQLSchema, IntrospectionQuery } from 'graphql';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isAdmin } from '../data/session';
import { useQuery } from '../data/use-query';
import { readJsonObject } from '../lib/json-object';
import { Loaded, Problem } from '../parts/loaded';
import { Panel, Scroller } from '../parts/panel';
import { t } from '../words';
import { check } from './check';
import { Code, Editor } from './code';
import { examplesFor, type Example, type ExampleName } from './examples';
import { SchemaDocs } from './schema-docs';
import { isSame, useDraft, type Draft } from './use-draft';
import { useExecution } from './use-execution';

const JOBS = '{ jobs { name dataset table { name } } }';

const draftOf = ({ query, variables }: Example): Draft => ({
  query,
  variables: JSON.stringify(variables, null, 2) ?? '',
});

interface Jobs {
  jobs: { name: string; dataset: string; table: object | null }[];
}

export function Explorer(): VNode {
  const { data, error } = useQuery<IntrospectionQuery>(getIntrospectionQuery(), {}, 'once');
  const schema = useMemo(() => data && buildClientSchema(data), [data]);
  return (
    <Loaded answer={{ data: schema, error }}>
      {(schema) => (
        <div class="explorer">
          <Workbench schema={schema} />
          <SchemaDocs schema={schema} />
        </div>
      )}
    </Loaded>
  );
}

function Workbench({ schema }: { schema: GraphQLSchema }): VNode {
  const { jobs = [] } = useQuery<Jobs>(JOBS, {}, 'once').data ?? {};
  const examples = examplesFor(schema, jobs.find(({ table }) => table) ?? jobs[0]);
  const offered = (Object.keys(examples) as ExampleName[]).filter(
    (name) => name !== 'trigger' || isAdmin(),
  );
  const { draft, edit, save } = useDraft(examples.freshness.query);
  const { query, variables } = draft;
  const { problems, operation } = check(schema, query);
  const values = readJsonObject(variables);
  const { replies, problem, active, start, stop, refuse } = useExecution();
  const subscribed = active === 'connecting' || active === 'listening';
  const [lastRun, setLastRun] = useState(draft);
  const editedSince = replies.length > 0 && !isSame(lastRun, draft);
  function run(): void {
    if (active === 'asking') return;
    save();
    setLastRun(draft);
    if (values) start(query, values, operation);
    else refuse(t.explorer.badVariables);
  }

  /** The reader's own text, which an example has taken the place of. */
  const [setAside, keep] = useState<Draft>();
  function load(example: Example): void {
    if (!Object.values(examples).some((known) => isSame(draftOf(known), draft))) keep(draft);
    edit(draftOf(example));
  }

  const tools = (
    <div class="buttons">
      <select
        aria-label={t.explorer.examples}
        value=""
        onChange={(event) => load(examples[event.currentTarget.value as ExampleName]!)}
      >
        <option value="" disabled>
          {t.explorer.examples}
        </option>
        {offered.map((name) => (
          <option key={name} value={name}>
            {t.explorer.example[name]}
          </option>
        ))}
      </select>
      <button class="primary" onClick={subscribed ? stop : run}>
        {subscribed ? t.explorer.stop : t.explorer.run}
      </button>
    </div>
  );
  const status = active && t.explorer[active];
  return (
    <>
      <div
        class="stack"
        onFocusOut={save}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run()}
      >
        <Panel title={t.explorer.query} aside={tools}>
          <Editor label={t.explorer.query} text={query} onChange={(query) => edit({ query })} />
          {setAside && (
            <p class="problems">
              <button onClick={() => (edit(setAside), keep(undefined))}>
                {t.explorer.restore}
              </button>
            </p>
          )}
          {problems[0] && <p class="problems bad small message">{problems.join('\n')}</p>}
        </Panel>
        <Panel title={t.explorer.variables}>
          <Editor
            label={t.explorer.variables}
            text={variables}
            onChange={(variables) => edit({ variables })}
          />
          {!values && <p class="problems bad small">{t.notAnObject}</p>}
        </Panel>
      </div>
      <Panel
        title={t.explorer.result}
        aside={
          <span class="busy small" role="status">
            {status}
          </span>
        }
      >
        {problem && <Problem>{problem}</Problem>}
        {editedSince && <p class="notice">{t.explorer.edited}</p>}
        <Scroller label={t.explorer.result}>
          {replies.length === 0 && !active && !problem && <p class="empty">{t.explorer.hint}</p>}
          {replies.map((reply) => (
            <pre class={`reply ${editedSince ? 'outdated' : ''}`}>
              <Code text={JSON.stringify(reply, null, 2)} />
            </pre>
          ))}
        </Scroller>
      </Panel>
    </>
  );
}
