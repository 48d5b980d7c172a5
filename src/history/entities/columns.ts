import { BigIntType, Property, Type } from '@mikro-orm/core';

type Decorator = ReturnType<typeof Property>;

/** JSON kept as text, which every store gives back as it was written. */
class JsonTextType extends Type<unknown, string | null> {
  override convertToDatabaseValue(value: unknown): string | null {
    return value == null ? null : JSON.stringify(value);
  }

  override convertToJSValue(text: string | null): unknown {
    return text === null ? null : JSON.parse(text);
  }

  override ensureComparable(): boolean {
    return false;
  }

  override getColumnType(): string {
    return 'text';
  }
}

/** Words from outside. PostgreSQL can't hold NUL, and it would end a statement in SQLite. */
class ProseType extends Type<string | null, string | null> {
  override convertToDatabaseValue(text: string | null): string | null {
    return text?.replaceAll('\0', '\uFFFD').toWellFormed() ?? null;
  }

  override getColumnType(): string {
    return 'text';
  }
}

/** A 64-bit integer. Times are these too, as epoch milliseconds, which no store's zone can shift. */
export const Whole = (
  options: { primary?: boolean; autoincrement?: boolean; fieldName?: string } = {},
): Decorator =>
  Property({ type: new BigIntType('number'), nullable: !options.primary, ...options });

export const Time = (options: { fieldName?: string } = {}): Decorator => Whole(options);

export const Name = (options: { primary?: boolean } = {}): Decorator =>
  Property({ type: 'string', nullable: !options.primary, ...options });

export const Flag = (): Decorator => Property({ type: 'boolean' });

export const Prose = (): Decorator => Property({ type: new ProseType(), nullable: true });

export const JsonText = (options: { lazy?: boolean; fieldName?: string } = {}): Decorator =>
  Property({ type: new JsonTextType(), nullable: true, ...options });
