import type { Dataset } from '../../freshness/datasets';
import { listed } from '../../support/words';
import { requireRole } from '../auth';
import type { Context } from './context';
import { badInput } from './errors';

/** To an anonymous caller, a private dataset and one that doesn't exist answer alike. */
export async function visibleDataset(context: Context, name: string): Promise<Dataset> {
  const [dataset] = await context.datasets.get(name);
  if (dataset?.isPublic) return dataset;
  requireRole(context.caller, 'viewer');
  if (dataset) return dataset;
  const names = (await context.datasets.get()).map((known) => known.name);
  throw badInput(`There is no dataset named '${name}'. The datasets are ${listed(names)}.`);
}
