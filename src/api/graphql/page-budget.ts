// Rows may be of any size, so a count doesn't bound an answer. All pages of one request share a
// budget in bytes. They are read one after another, and each may take half of what is left, so that
// the later ones get shorter instead of nothing. A page is paid for as often as the answer repeats it.
import { Kind, type GraphQLResolveInfo, type SelectionSetNode } from 'graphql';
import { tooComplex } from './errors';

const MIB = 1024 * 1024;
const BYTES_A_REQUEST = 16 * MIB;

type Selecting = Pick<GraphQLResolveInfo, 'fieldNodes' | 'fragments'>;

export class PageBudget {
  private spent = 0;
  private queue: Promise<unknown> = Promise.resolve();

  /** `read` gives a page that ends with the row that takes it past `mostBytes`. */
  page<Page extends { bytes: number }>(
    info: Selecting,
    read: (mostBytes: number) => Promise<Page>,
  ): Promise<Page> {
    // One page that fails fails the whole answer, so those after it are not read.
    const page = this.queue.then(() => this.pay(copiesIn(info), read));
    this.queue = page;
    return page;
  }

  private async pay<Page extends { bytes: number }>(
    copies: number,
    read: (mostBytes: number) => Promise<Page>,
  ): Promise<Page> {
    const left = BYTES_A_REQUEST - this.spent;
    if (left <= 0) throw tooLarge();
    const page = await read(Math.floor(left / 2 / copies));
    // A plain request gets one row however large, or nobody could page past that row.
    const isPlain = this.spent === 0 && copies === 1;
    this.spent += page.bytes * copies;
    if (this.spent > BYTES_A_REQUEST && !isPlain) throw tooLarge();
    return page;
  }
}

function tooLarge(): Error {
  return tooComplex(
    `The answer would hold more than ${BYTES_A_REQUEST / MIB} MiB of rows. Ask for one page a request.`,
  );
}

/** At most how often the answer holds one value of the page, as `a: nodes b: nodes` does twice. */
function copiesIn({ fieldNodes, fragments }: Selecting): number {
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
