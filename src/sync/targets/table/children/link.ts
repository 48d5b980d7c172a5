// The pieces of SQL that tie a child table's rows to their parents. The two tables may hold the
// parent's key in different types, so a value is converted on its way from one to the other.
import { allOf, asKey } from '../../../../data/stores/sql';
import type { ForeignKey } from '../../../../data/stores/table';
import { findColumn } from '../../../../data/table/fixed-columns';
import type { Field, JobTable } from '../../../../data/table/job-table';

export class Link {
  /** The child's fields that hold the parent's key. */
  private readonly fields: Field[];

  constructor(
    readonly parent: JobTable,
    readonly child: JobTable,
  ) {
    this.fields = child.key.slice(0, parent.key.length);
  }

  /** The child table's `t` is a child of the parent in a copy. */
  isChildOf(copy: string): string {
    const key = this.keyOfParent(copy);
    // By both collations, since the child's index may hold equal two keys that the parent's doesn't.
    const same = this.fields.flatMap((field, at) =>
      [field, this.parent.key[at]!].map(
        ({ column }) => `t.${field.sql} = ${asKey(key[at]!, column)}`,
      ),
    );
    return allOf([...new Set(same), this.child.inScope('t', key[0])]);
  }

  /** The parent table's `t` is the parent of the child in a copy. */
  isParentOf(copy: string): string {
    const key = this.keyOfChild(copy);
    const same = this.parent.key.map(
      ({ sql, column }, at) => `t.${sql} = ${asKey(key[at]!, column)}`,
    );
    return allOf([...same, this.parent.inScope('t', key[0])]);
  }

  /** The child `p` has one of the parents `p` that a FROM clause gives. */
  hasParentAmong(parents: string): string {
    const own = this.fields.map((field) => this.child.restored(field, 'p'));
    return `(${own.join(', ')}) IN (SELECT ${this.keyOfParent('p').join(', ')} ${parents})`;
  }

  /** The parent in a copy has one of the children `p` that a FROM clause gives. */
  hasChildAmong(copy: string, children: string): string {
    const own = this.parent.key.map((field) => this.parent.restored(field, copy));
    return `(${own.join(', ')}) IN (SELECT ${this.keyOfChild('p').join(', ')} ${children})`;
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

  private keyOfParent(copy: string): string[] {
    const { syntax } = this.parent.store.dialect;
    return this.parent.key.map((field, at) =>
      syntax.converted(this.parent.restored(field, copy), field.column, this.fields[at]!.column),
    );
  }

  private keyOfChild(copy: string): string[] {
    const { syntax } = this.parent.store.dialect;
    return this.fields.map((field, at) =>
      syntax.converted(this.child.restored(field, copy), field.column, this.parent.key[at]!.column),
    );
  }
}
