import { describeKey } from '../places';
import type { Row } from '../../../job/context';
import { counted } from '../../../support/words';
import { BATCH_BYTES } from '../../../data/batch-bytes';
import type { ChildLimit, Children } from './children';
import { toValues, type Exact, type SourceDatabase } from './database';
import type { Keyset, Page, Stretch } from './keyset';

const MIB = 1024 * 1024;
const CHILDREN_A_PAGE: ChildLimit = { rows: 50_000, bytes: BATCH_BYTES };
const CHILDREN_A_PARENT: ChildLimit = { rows: 500_000, bytes: 64 * MIB };

/**
 * Reads pages of values with their children. It asks for fewer rows once a page has been too large,
 * in bytes or in children, and for twice as many after each page that had room to spare.
 */
export class Pages {
  private size: number;

  constructor(
    private readonly database: SourceDatabase,
    private readonly keyset: Keyset,
    private readonly children: readonly Children[],
    private readonly largest: number,
  ) {
    this.size = largest;
  }

  async read(stretch: Stretch, after: Exact[] | undefined): Promise<Page> {
    for (;;) {
      const page = await this.database.snapshot(() => this.attempt(stretch, after));
      if (page) return page;
    }
  }

  private async attempt(stretch: Stretch, after: Exact[] | undefined): Promise<Page | undefined> {
    if (!after) await this.keyset.refuseNullKeys(stretch);
    const page = await this.keyset.page(stretch, after, this.size);
    if (page.rows.length === 0) return page;

    const families: Row[][][] = [];
    for (const children of this.children) {
      const found = await children.of(page, this.size > 1 ? CHILDREN_A_PAGE : CHILDREN_A_PARENT);
      if (!found) return this.shrink(page);
      families.push(found.byParent);
      page.bytes += found.bytes;
    }
    page.rows.forEach((row, index) => {
      toValues(page.columns, row);
      for (const found of families) row.push(found[index]);
    });
    const fewChildren = families.every((found) => found.flat().length < CHILDREN_A_PAGE.rows / 4);
    if (page.cut) this.size = Math.ceil(page.rows.length / 2);
    else if (fewChildren && page.bytes < BATCH_BYTES / 4) {
      this.size = Math.min(this.size * 2, this.largest);
    }
    return page;
  }

  private shrink(page: Page): undefined {
    if (this.size === 1) {
      throw new Error(
        `The row with ${describeKey(this.keyset.fieldsIn(page), page.rows[0]!)} has over ${counted(CHILDREN_A_PARENT.rows, 'child', 'children')}, or over ${CHILDREN_A_PARENT.bytes / MIB} MiB of them. Sync them as a job of their own.`,
      );
    }
    this.size = Math.ceil(page.rows.length / 4);
  }
}
