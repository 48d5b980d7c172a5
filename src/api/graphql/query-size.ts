import {
  getNamedType,
  getNullableType,
  isListType,
  isObjectType,
  Kind,
  valueFromASTUntyped,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql';
import { tooComplex } from './errors';
import { LARGEST_PAGE } from './paging';

const MOST_SELECTIONS = 600;
const MOST_ALIASES = 50;
const DEEPEST = 10;
/** An answer repeats an alias in every row. */
const LONGEST_ALIAS = 100;
/** What a count, a search or another read of a whole table costs, beside its values. */
export const SCAN_COST = 100;
const SCANNING_ARGUMENTS = ['search', 'at', 'column'];

/** How long each list is reckoned to be. A page's lists are as long as its `first`. */
const LIST_LENGTHS: Record<string, number> = {
  'Query.jobs': 500,
  'Query.freshness': 500,
  'SyncRun.log': 50,
  'SyncRun.rejectedRows': 20,
  'Statistics.groups': 100,
  'UndoPreview.examples': 30,
  'UndoPreview.laterRuns': 100,
};
const OTHER_LISTS = 5;

interface Place {
  /** Undefined inside introspection, or a field that doesn't exist. */
  type?: GraphQLNamedType | null;
  depth: number;
  /** Inside a page: its size. */
  first?: number;
}

/**
 * Walks a query with its fragments spread, and stops at the first limit passed. It runs before
 * validation, whose own time grows faster than the query does.
 */
export class QuerySize {
  private readonly fragments = new Map<string, FragmentDefinitionNode>();
  private readonly spread = new Set<FragmentDefinitionNode>();
  private selections = 0;
  private aliases = 0;
  private values: Record<string, unknown> = {};

  constructor(
    private readonly schema: GraphQLSchema,
    private readonly variables: Record<string, unknown>,
    private readonly onlyPublic: boolean,
  ) {}

  /** The number of values that the answer is reckoned to hold. */
  costOf({ definitions }: DocumentNode): number {
    const fragments = definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
    for (const fragment of fragments) this.fragments.set(fragment.name.value, fragment);
    const operations = definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION);
    const cost = Math.max(0, ...operations.map((operation) => this.ofOperation(operation)));
    // Validation reads the unused ones too.
    for (const fragment of fragments) {
      if (!this.spread.has(fragment)) this.ofSelections(fragment.selectionSet, { depth: 0 });
    }
    return Math.round(cost);
  }

  private ofOperation({
    operation,
    variableDefinitions = [],
    selectionSet,
  }: OperationDefinitionNode): number {
    const defaults = variableDefinitions.map(({ variable, defaultValue }) => [
      variable.name.value,
      defaultValue && valueFromASTUntyped(defaultValue),
    ]);
    this.values = { ...(Object.fromEntries(defaults) as object), ...this.variables };
    return this.ofSelections(selectionSet, { type: this.schema.getRootType(operation), depth: 0 });
  }

  private ofSelections(set: SelectionSetNode | undefined, place: Place): number {
    let cost = 0;
    for (const selection of set?.selections ?? []) {
      if (++this.selections > MOST_SELECTIONS) {
        throw tooComplex(
          `The query has more than ${MOST_SELECTIONS} fields, with its fragments spread. Split it.`,
        );
      }
      if (selection.kind === Kind.FIELD) cost += this.ofField(selection, place);
      else if (selection.kind === Kind.INLINE_FRAGMENT)
        cost += this.ofSelections(selection.selectionSet, place);
      else {
        const fragment = this.fragments.get(selection.name.value);
        if (fragment) this.spread.add(fragment);
        cost += this.ofSelections(fragment?.selectionSet, place);
      }
    }
    return cost;
  }

  private ofField(node: FieldNode, place: Place): number {
    const { type, depth } = place;
    if (node.alias && ++this.aliases > MOST_ALIASES) {
      throw tooComplex(`The query has more than ${MOST_ALIASES} aliases. Split it.`);
    }
    if (node.alias && node.alias.value.length > LONGEST_ALIAS) {
      throw tooComplex(`An alias is longer than ${LONGEST_ALIAS} characters.`);
    }
    const field = isObjectType(type) ? type.getFields()[node.name.value] : undefined;
    if (!field) return 1 + this.ofSelections(node.selectionSet, { depth });
    if (depth >= DEEPEST) throw tooComplex(`The query is more than ${DEEPEST} fields deep.`);
    const first = this.firstOf(node, field);
    const inside = this.ofSelections(node.selectionSet, {
      type: getNamedType(field.type),
      depth: depth + 1,
      first,
    });
    // It will be refused for want of a token, which is what its sender needs to hear.
    if (this.onlyPublic && depth === 0 && !field.extensions.public) return 0;
    const { cost, length } = field.extensions as { cost?: number; length?: number };
    if (cost !== undefined && !node.selectionSet) return cost;

    const scans = node.arguments?.filter(({ name }) => SCANNING_ARGUMENTS.includes(name.value));
    const own = (cost ?? 0) + (first === undefined ? 0 : SCAN_COST * (scans?.length ?? 0));
    if (!isListType(getNullableType(field.type))) return own + Math.max(inside, 1);
    const ofPage = field.name === 'nodes' || field.name === 'keys' ? place.first : undefined;
    const items = first ?? ofPage ?? length ?? LIST_LENGTHS[`${type?.name}.${field.name}`];
    return own + (items ?? OTHER_LISTS) * Math.max(inside, 1);
  }

  private firstOf(node: FieldNode, field: GraphQLField<unknown, unknown>): number | undefined {
    const first = field.args.find(({ name }) => name === 'first');
    if (!first) return undefined;
    const given = node.arguments?.find(({ name }) => name.value === 'first');
    const size = (given && valueFromASTUntyped(given.value, this.values)) ?? first.defaultValue;
    // A size out of range gets its own error.
    return typeof size === 'number' && size >= 0 && size <= LARGEST_PAGE ? size : 1;
  }
}
