import { getOperationAST, GraphQLError, parse, validate } from 'graphql';
import type { GraphQLSchema, OperationTypeNode } from 'graphql';
import { t } from '../words';

export interface Checked {
  problems: string[];
  operation?: OperationTypeNode;
}

function placed({ message, locations: [place] = [] }: GraphQLError): string {
  return place ? `${place.line}:${place.column} ${message}` : message;
}

/** What the server would say of a query, before it is sent. */
export function check(schema: GraphQLSchema, query: string): Checked {
  try {
    const document = parse(query);
    const problems = validate(schema, document).map(placed);
    const operation = getOperationAST(document)?.operation;
    if (!operation) problems.push(t.explorer.oneOperation);
    return { problems, operation };
  } catch (error) {
    const problem = error instanceof GraphQLError ? placed(error) : String(error);
    return { problems: [problem] };
  }
}
