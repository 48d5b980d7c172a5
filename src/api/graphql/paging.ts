import { Field, ObjectType } from 'type-graphql';
import { Public } from './access';
import { badInput } from './errors';

export const LARGEST_PAGE = 1000;

@Public()
@ObjectType({ description: 'Where a page ends.' })
export class PageInfo {
  @Field(() => Boolean, { description: 'Whether more follows.' })
  hasNextPage!: boolean;

  @Field(() => String, {
    nullable: true,
    description: 'Pass it as `after` for the next page. Null on an empty page.',
  })
  endCursor!: string | null;
}

export interface Page<Node> {
  nodes: Node[];
  pageInfo: PageInfo;
}

export function pageSize(first: number | null, most = LARGEST_PAGE): number {
  if (first !== null && first >= 0 && first <= most) return first;
  throw badInput(`first must be from 0 to ${most}, not ${first}.`);
}

/** The number in an id, or undefined if it can't be one. */
export function readId(text: string): number | undefined {
  return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
}

/** A page of records that are listed by id, newest first. */
export async function pageById<Node extends { id: number }>(
  first: number | null,
  after: string | null | undefined,
  find: (limit: number, beforeId?: number) => Promise<Node[]>,
): Promise<Page<Node>> {
  const size = pageSize(first);
  const beforeId = after == null ? undefined : readId(after);
  if (after != null && beforeId === undefined) {
    throw badInput("after is not a cursor of this list. Pass the last page's endCursor.");
  }
  const found = await find(size + 1, beforeId);
  const nodes = found.slice(0, size);
  const endCursor = nodes.at(-1)?.id.toString() ?? null;
  return { nodes, pageInfo: { hasNextPage: found.length > size, endCursor } };
}
