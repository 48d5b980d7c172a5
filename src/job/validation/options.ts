// Each option is written twice: as a type, for the user's editor, and as a schema, for a file that
// nobody type-checks. `optionsOf` lets the compiler refuse a schema that has other options than its
// type, or takes other values for one. It compares kinds of value, not limits such as `min`.
import type { z } from 'zod';
import { options } from './common';

/** A type without what a schema can't tell: `readonly`, `undefined`, and a function's signature. */
type Plain<T> = T extends undefined
  ? never
  : T extends (...values: never[]) => unknown
    ? 'a function'
    : T extends Date | RegExp | URLSearchParams
      ? T
      : T extends readonly (infer Item)[]
        ? Plain<Item>[]
        : T extends object
          ? { [Key in keyof T]-?: Plain<T[Key]> }
          : T;

type Same<A, B> = [A, B] extends [B, A] ? true : false;

/** An option that may be left out must be optional in the schema, and one that may not, not. */
type AgreesOnAbsence<Options, Name extends keyof Options, Checked> =
  object extends Pick<Options, Name>
    ? undefined extends Checked
      ? true
      : false
    : undefined extends Options[Name]
      ? true
      : undefined extends Checked
        ? false
        : true;

type Agrees<Options, Name extends keyof Options, Checked> = [
  Same<Plain<Options[Name]>, Plain<Checked>>,
  AgreesOnAbsence<Options, Name, Checked>,
];

/** Options of the type `never` are there to be refused. */
type Names<Options> = {
  [Name in keyof Options]-?: [Options[Name]] extends [undefined] ? never : Name;
}[keyof Options];

type Tied<Options, Shape> = Record<Names<Options>, unknown> & {
  [Name in keyof Shape]: Name extends Names<Options>
    ? Agrees<Options, Name, z.output<Shape[Name]>> extends [true, true]
      ? unknown
      : 'its type and its schema take different values'
    : 'its type has no such option';
};

/** The schema of a type's options: `optionsOf<Column>()({ … })`. */
export function optionsOf<Options>(): <Shape extends z.ZodRawShape>(
  shape: Shape & NoInfer<Tied<Options, Shape>>,
) => z.ZodObject<Shape, z.core.$strict> {
  return options;
}
