// A site's visitors all subscribe with the same query, and an event reaches them in the same turn of
// the event loop. So its answer is worked out once for each query, and not once for each subscriber.
import {
  createSourceEventStream,
  execute,
  print,
  TypeInfo,
  visit,
  visitWithTypeInfo,
  type ExecutionArgs,
  type ExecutionResult,
} from 'graphql';
import type { Context } from './context';

type Answer = ExecutionResult | Promise<ExecutionResult>;

/** By event, then by question. */
const answers = new Map<unknown, Map<string, Answer>>();

/** In place of graphql's own `subscribe`. */
export async function subscribeSharing(
  args: ExecutionArgs,
): Promise<AsyncIterableIterator<ExecutionResult> | ExecutionResult> {
  const stream = await createSourceEventStream(args);
  if (!(Symbol.asyncIterator in stream)) return stream;
  const events = stream[Symbol.asyncIterator]();
  const question = questionOf(args);
  const results: AsyncIterableIterator<ExecutionResult> = {
    async next() {
      const event = await events.next();
      if (event.done) return { done: true, value: undefined };
      return { value: await answerTo(question, event.value, args) };
    },
    async return() {
      await events.return?.();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
  return results;
}

function answerTo(question: string, event: unknown, args: ExecutionArgs): Answer {
  // A subscriber that comes later must see the job and the run as they are then.
  if (answers.size === 0) setImmediate(() => answers.clear());
  const ofEvent = answers.get(event) ?? new Map<string, Answer>();
  const answer =
    ofEvent.get(question) ??
    execute({ ...args, rootValue: event, contextValue: forOneEvent(args) });
  answers.set(event, ofEvent.set(question, answer));
  return answer;
}

/** The answer is shared, so it must outlive this subscriber, and not go by what it read earlier. */
function forOneEvent({ contextValue }: ExecutionArgs): Context {
  const context = contextValue as Context;
  return { ...context, reads: context.reads.anew() };
}

/** All that an answer depends on. A subscription's own arguments only choose its events. */
function questionOf(args: ExecutionArgs): string {
  const { schema, document, operationName, variableValues, contextValue } = args;
  const types = new TypeInfo(schema);
  const values: unknown[] = [];
  const choosesEvents = (): boolean =>
    types.getParentType() === schema.getSubscriptionType() && !types.getDirective();
  const essence = visit(
    document,
    visitWithTypeInfo(types, {
      VariableDefinition: () => false,
      Argument: () => (choosesEvents() ? null : undefined),
      Variable: ({ name }) => void values.push({ value: variableValues?.[name.value] }),
    }),
  );
  const role = (contextValue as Context).caller?.role;
  return JSON.stringify([role, operationName, print(essence), values]);
}
