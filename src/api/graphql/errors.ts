import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { AnswerTooLarge, InvalidQuery } from '../../protocol/rows';
import { GivenUp, QueryTimedOut } from '../../scheduler/threads/data-reader';
import { HttpError, unexpected } from '../http';

export function badInput(message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code: 'BAD_USER_INPUT' } });
}

export function tooComplex(message: string): HttpError {
  return new HttpError(400, 'QUERY_TOO_COMPLEX', message);
}

/** Whatever was thrown beneath the layers of GraphQL errors. */
function rootCause(error: unknown): unknown {
  return error instanceof GraphQLError && error.originalError
    ? rootCause(error.originalError)
    : error;
}

/** The HTTP status that an error calls for, if it calls for one. */
export function statusOf(error: unknown): number | undefined {
  const cause = rootCause(error);
  if (cause instanceof AnswerTooLarge) return 400;
  return cause instanceof HttpError ? cause.status : undefined;
}

/** What a caller is told. Of an unexpected error, that is nothing: it may hold SQL or a path. */
export function errorFormatter(
  log: (error: unknown) => void,
): (formatted: GraphQLFormattedError, error: unknown) => GraphQLFormattedError {
  return (formatted, error) => {
    const cause = rootCause(error);
    const told = (code: string, message = formatted.message): GraphQLFormattedError => ({
      ...formatted,
      message,
      extensions: { code },
    });
    if (cause instanceof HttpError) return told(cause.code, cause.message);
    if (cause instanceof AnswerTooLarge) return told('QUERY_TOO_COMPLEX');
    if (cause instanceof InvalidQuery) return told('BAD_USER_INPUT');
    if (cause instanceof QueryTimedOut || cause instanceof GivenUp)
      return told('STORE_UNAVAILABLE');
    const code = formatted.extensions?.code ?? 'INTERNAL_SERVER_ERROR';
    if (cause instanceof GraphQLError || code !== 'INTERNAL_SERVER_ERROR') return formatted;
    log(cause);
    const safe = unexpected(cause);
    return told(safe.code, safe.message);
  };
}
