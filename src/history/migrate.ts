import { TableNotFoundException, type MikroORM } from '@mikro-orm/core';
import { MIGRATIONS } from '../../migrations';
import type { HistoryDialect, EntityManager } from './dialects/dialect';
import { MIGRATIONS_TABLE } from './tables';

/** Brings the store up to date. Of instances that start together, one does it and the rest wait. */
export async function migrate(orm: MikroORM, dialect: HistoryDialect): Promise<void> {
  const em = orm.em.fork() as EntityManager;
  const applied = await appliedMigrations(em);
  const unknown = applied.filter((name) => !(name in MIGRATIONS));
  if (unknown.length > 0) {
    throw new Error(
      `The history store was written by a newer version of Freshet (it has the migration ${unknown.join(', ')}). Upgrade Freshet, or restore a backup made by this version.`,
    );
  }
  if (applied.length === Object.keys(MIGRATIONS).length) return;

  const { Migrator } = await import('@mikro-orm/migrations');
  const migrationsList = await Promise.all(
    Object.entries(MIGRATIONS).map(async ([name, load]) => ({ name, class: await load() })),
  );
  orm.config.set('migrations', { ...orm.config.get('migrations'), migrationsList });
  await dialect.exclusively(em, async () => {
    await new Migrator(em).up();
  });
}

async function appliedMigrations(em: EntityManager): Promise<string[]> {
  try {
    const rows = await em.execute<{ name: string }[]>(`select name from ${MIGRATIONS_TABLE}`);
    return rows.map(({ name }) => name);
  } catch (error) {
    if (error instanceof TableNotFoundException) return [];
    throw error;
  }
}
