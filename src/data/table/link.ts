// The pieces of SQL that tie a child table's rows to their parents. The two tables may hold the
// parent's key in different types, so a value is converted on its way from one to the other.
import { and, sql, list, PLANNED, ROW, type Sql } from '../sql';
import { asKey } from '../stores/sql';
import type { ForeignKey } from '../stores/table';
import { findColumn } from './fixed-columns';
import type { Copy, Field, JobTable } from './job-table';

export class Link {
  /** The child's fields that hold the parent's key. */
  private readonly fields: Field[];

  constructor(
    readonly parent: JobTable,
    readonly child: JobTable,
  ) {
    this.fields = child.key.slice(0, parent.key.length);
  }

  /** The child table's `ROW` is a child of the parent in a copy. */
  isChildOf(copy: Copy): Sql {
    const key = this.keyOfParent(copy);
    // By both collations, since the child's index may hold equal two keys that the parent's doesn't.
    const same = this.fields.flatMap(({ sql: name, column }, at) => {
      const parents = this.parent.key[at]!.column;
      const columns = parents.collation === column.collation ? [column] : [column, parents];
      return columns.map((by) => sql`${ROW.dot(name)} = ${asKey(key[at]!, by)}`);
    });
    return and([...same, this.child.inScope(ROW, key[0])]);
  }

  /** The parent table's `ROW` is the parent of the child in a copy. */
  isParentOf(copy: Copy): Sql {
    const key = this.keyOfChild(copy);
    const same = this.parent.key.map(
      (field, at) => sql`${ROW.dot(field.sql)} = ${asKey(key[at]!, field.column)}`,
    );
    return and([...same, this.parent.inScope(ROW, key[0])]);
  }

  /** The `PLANNED` child has one of the `PLANNED` parents that a FROM clause gives. */
  hasParentAmong(parents: Sql): Sql {
    const own = this.fields.map((field) => this.child.restored(field, PLANNED));
    return sql`(${list(own)}) IN (SELECT ${list(this.keyOfParent(PLANNED))} ${parents})`;
  }

  /** The parent in a copy has one of the `PLANNED` children that a FROM clause gives. */
  hasChildAmong(copy: Copy, children: Sql): Sql {
    const own = this.parent.key.map((field) => this.parent.restored(field, copy));
    return sql`(${list(own)}) IN (SELECT ${list(this.keyOfChild(PLANNED))} ${children})`;
  }

  /** Whether it is the application's foreign key for this link, as seen from one of the tables. */
  is({ other, pairs }: ForeignKey, seenFrom: 'child' | 'parent'): boolean {
    const { shape } = seenFrom === 'child' ? this.parent : this.child;
    const linked = (field: Field, at: number): boolean =>
      pairs.some(
        ([own, theirs]) => findColumn([field], own) && findColumn([this.parent.key[at]!], theirs),
      );
    return other.name.toLowerCase() === shape.name.toLowerCase() && this.fields.every(linked);
  }

  private keyOfParent(copy: Copy): Sql[] {
    const { syntax } = this.parent.store;
    return this.parent.key.map((field, at) =>
      syntax.converted(this.parent.restored(field, copy), field.column, this.fields[at]!.column),
    );
  }

  /** The key of a child's parent, as the parent table would hold it. */
  keyOfChild(copy: Copy): Sql[] {
    const { syntax } = this.parent.store;
    return this.fields.map((field, at) =>
      syntax.converted(this.child.restored(field, copy), field.column, this.parent.key[at]!.column),
    );
  }
}
