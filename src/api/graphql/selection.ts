// A page is read in one go, so its resolver looks ahead at what the query wants of it.
import {
  getArgumentValues,
  getNamedType,
  Kind,
  type FieldNode,
  type GraphQLField,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  type SelectionSetNode,
} from 'graphql';
import { collectSubfields } from 'graphql/execution/collectFields';

export interface Wanted {
  field: GraphQLField<unknown, unknown>;
  fieldNodes: readonly FieldNode[];
}

/** The fields that are asked for inside one, once for each alias. Default: the one being resolved. */
export function wantedIn(info: GraphQLResolveInfo, outer?: Wanted): Wanted[] {
  const type = getNamedType(outer?.field.type ?? info.returnType) as GraphQLObjectType;
  const { schema, fragments, variableValues } = info;
  const inside = collectSubfields(
    schema,
    fragments,
    variableValues,
    type,
    (outer ?? info).fieldNodes,
  );
  return [...inside.values()].flatMap((fieldNodes) => {
    const field = type.getFields()[fieldNodes[0]!.name.value];
    return field ? { field, fieldNodes } : [];
  });
}

export const wants = (wanted: readonly Wanted[], ...names: string[]): boolean =>
  wanted.some(({ field }) => names.includes(field.name));

export const argumentsOf = (
  info: GraphQLResolveInfo,
  { field, fieldNodes }: Wanted,
): Record<string, unknown> => getArgumentValues(field, fieldNodes[0]!, info.variableValues);

/** At most how often the answer holds one value of the page, as `a: nodes b: nodes` does twice. */
export function copiesIn({ fieldNodes, fragments }: GraphQLResolveInfo): number {
  const copies = new Map<string, number>();
  const walk = (set: SelectionSetNode | undefined, path: string): void => {
    for (const node of set?.selections ?? []) {
      if (node.kind === Kind.FRAGMENT_SPREAD) walk(fragments[node.name.value]?.selectionSet, path);
      else if (node.kind === Kind.INLINE_FRAGMENT) walk(node.selectionSet, path);
      else {
        const inner = `${path}.${node.name.value}`;
        copies.set(inner, (copies.get(inner) ?? 0) + 1);
        walk(node.selectionSet, inner);
      }
    }
  };
  for (const { selectionSet } of fieldNodes) walk(selectionSet, '');
  return Math.max(1, ...copies.values());
}
