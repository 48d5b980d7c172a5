import { getNamedType, isEnumType, isObjectType } from 'graphql';
import type {
  GraphQLArgument,
  GraphQLField,
  GraphQLNamedType,
  GraphQLSchema,
  GraphQLType,
} from 'graphql';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { linkWith, useAddress } from '../lib/address';
import { Panel, Scroller } from '../parts/panel';
import { t } from '../words';

type Field = GraphQLField<unknown, unknown>;
type Described = Pick<Field, 'name' | 'description'>;

const fieldsOf = (type: GraphQLNamedType): Field[] =>
  isObjectType(type) ? Object.values(type.getFields()) : [];

/** The schema as the server describes it: the entry points, one type, or what a search finds. */
export function SchemaDocs({ schema }: { schema: GraphQLSchema }): VNode {
  const [search, setSearch] = useState('');
  const { type: name } = useAddress().filters;
  const types = Object.values(schema.getTypeMap()).filter((type) => !type.name.startsWith('__'));
  const mentions = ({ name, description }: Described): boolean =>
    `${name} ${description ?? ''}`.toLowerCase().includes(search.trim().toLowerCase());
  const typeMatches = (type: GraphQLNamedType): boolean =>
    [type, ...(isEnumType(type) ? type.getValues() : [])].some(mentions);
  const fieldMatches = (field: Field): boolean => [field, ...field.args].some(mentions);
  const shown = search
    ? types.filter((type) => typeMatches(type) || fieldsOf(type).some(fieldMatches))
    : (name ? [name] : ['Query', 'Mutation', 'Subscription']).flatMap((wanted) =>
        types.filter((type) => type.name === wanted),
      );

  const finder = (
    <input
      type="search"
      aria-label={t.explorer.search}
      placeholder={t.explorer.search}
      value={search}
      onInput={(event) => setSearch(event.currentTarget.value)}
    />
  );
  return (
    <Panel title={t.explorer.schema} aside={finder}>
      <Scroller key={name} label={t.explorer.schema}>
        <div
          class="docs"
          onClick={({ target }) => target instanceof HTMLAnchorElement && setSearch('')}
        >
          {name && <a href={linkWith({ type: undefined })}>← {t.explorer.back}</a>}
          {shown.length === 0 && <p class="empty">{t.explorer.noMatch}</p>}
          {shown.map((type) => (
            <TypeDocs
              key={type.name}
              type={type}
              fields={fieldsOf(type).filter((field) => typeMatches(type) || fieldMatches(field))}
            />
          ))}
        </div>
      </Scroller>
    </Panel>
  );
}

function TypeDocs({ type, fields }: { type: GraphQLNamedType; fields: Field[] }): VNode {
  return (
    <section>
      <h3>{type.name}</h3>
      <Description text={type.description} />
      <ul>
        {fields.map((field) => (
          <li key={field.name}>
            <Typed item={field} />
            <ul>
              {field.args.map((argument) => (
                <li key={argument.name}>
                  <Typed item={argument} />
                </li>
              ))}
            </ul>
          </li>
        ))}
        {isEnumType(type) &&
          type.getValues().map(({ name, description }) => (
            <li key={name}>
              <code class="strong">{name}</code>
              <Description text={description} />
            </li>
          ))}
      </ul>
    </section>
  );
}

function Typed({ item }: { item: Field | GraphQLArgument }): VNode {
  const type: GraphQLType = item.type;
  const fallback = 'defaultValue' in item ? JSON.stringify(item.defaultValue) : undefined;
  return (
    <>
      <code>
        <span class="strong">{item.name}</span>:{' '}
        <a href={linkWith({ type: getNamedType(type).name })}>{type.toString()}</a>
        {fallback && ` = ${fallback}`}
      </code>
      <Description text={item.description} />
    </>
  );
}

/** Descriptions use no Markdown but backticks. */
function Description({ text }: { text: string | null | undefined }): VNode {
  const parts = text?.split('`') ?? [];
  return (
    <p class="faint small">
      {parts.map((part, index) => (index % 2 ? <code>{part}</code> : part))}
    </p>
  );
}
