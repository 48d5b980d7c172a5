// The GraphQL type of each column type, and the comparisons that a filter may make of it.
import {
  GraphQLBoolean,
  GraphQLError,
  GraphQLFloat,
  GraphQLInputObjectType,
  GraphQLList,
  GraphQLNonNull,
  GraphQLScalarType,
  GraphQLString,
  Kind,
  print,
  type GraphQLInputType,
} from 'graphql';
import type { ColumnType } from '../../../job/targets/column';
import { OPERATORS, type Operator } from '../../../protocol/rows';
import { clipped } from '../../../support/words';
import { DateTime, JsonScalar } from '../fields';
import { ABOUT } from '../types/rows';

/** It is taken as the caller spelled it, since a number in a query may have more digits than a double. */
function spelledScalar(
  name: string,
  description: string,
  pattern: RegExp,
  example: string,
): GraphQLScalarType {
  const read = (text: string | undefined, shown: string): string => {
    if (text !== undefined && pattern.test(text)) return text;
    throw new GraphQLError(`${clipped(shown, 80)} is no ${name}, such as ${example}.`);
  };
  return new GraphQLScalarType({
    name,
    description,
    serialize: (value) => (name === 'BigInt' ? value : String(value)),
    parseValue(value) {
      if (Number.isInteger(value) && !Number.isSafeInteger(value))
        throw new GraphQLError(`${String(value)} may have been rounded. Send it as a string.`);
      const isPlain = typeof value === 'string' || typeof value === 'number';
      return read(isPlain ? String(value) : undefined, JSON.stringify(value));
    },
    parseLiteral(node) {
      const isPlain =
        node.kind === Kind.INT || node.kind === Kind.FLOAT || node.kind === Kind.STRING;
      return read(isPlain ? node.value : undefined, print(node));
    },
  });
}

export const SCALARS: Record<ColumnType, GraphQLScalarType> = {
  text: GraphQLString,
  integer: spelledScalar(
    'BigInt',
    'A whole number of up to 64 bits. Beyond 2^53, where JavaScript would round it, it is a string of its digits.',
    /^-?\d+$/,
    '42',
  ),
  number: GraphQLFloat,
  decimal: spelledScalar(
    'Decimal',
    'An exact decimal, as a string of its digits. A number is taken too.',
    /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i,
    '"19.99"',
  ),
  boolean: GraphQLBoolean,
  date: spelledScalar('Date', 'A day, such as `2026-03-04`.', /^\d{4}-\d\d-\d\d$/, '"2026-03-04"'),
  timestamp: DateTime,
  json: JsonScalar,
  bytes: spelledScalar('Bytes', 'Bytes, in hex.', /^([\da-f]{2})*$/i, '"00ff"'),
};

function operatorsOf(type: ColumnType): readonly Operator[] {
  if (type === 'text') return OPERATORS;
  if (type === 'json' || type === 'boolean') return ['eq', 'ne', 'in', 'isNull'];
  return OPERATORS.filter((operator) => operator !== 'contains' && operator !== 'startsWith');
}

function comparisonOf(type: ColumnType): GraphQLInputObjectType {
  const scalar = SCALARS[type];
  const typeOf = (operator: Operator): GraphQLInputType =>
    operator === 'isNull'
      ? GraphQLBoolean
      : operator === 'in'
        ? new GraphQLList(new GraphQLNonNull(scalar))
        : scalar;
  return new GraphQLInputObjectType({
    name: `${scalar.name}Comparison`,
    description: `Conditions on a column of ${scalar.name}. All that are given must hold.`,
    fields: Object.fromEntries(
      operatorsOf(type).map((operator) => [
        operator,
        { type: typeOf(operator), description: ABOUT[operator] },
      ]),
    ),
  });
}

export const COMPARISONS = Object.fromEntries(
  (Object.keys(SCALARS) as ColumnType[]).map((type) => [type, comparisonOf(type)]),
) as Record<ColumnType, GraphQLInputObjectType>;
