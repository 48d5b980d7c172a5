import { command } from '../support/command';
import { writeFiles } from '../support/files';
import { job, project } from '../support/project';
import { startService } from '../support/service';

export const ITEMS = `source: csv('items.csv'),
  target: table('items', { key: 'id', mode: 'mirror', columns: { id: { type: 'integer' }, price: { type: 'integer' } } })`;

/** A mirror of a file of prices, with both stores in one database. */
export function pricesIn(url: string, jobs: Record<string, string> = { items: job(ITEMS) }) {
  const folder = project(jobs);
  /** Each item costs 100 more than its id, but for those that `price` says otherwise. */
  function offer(count: number, price: (id: number) => number | undefined = () => undefined) {
    const lines = Array.from({ length: count }, (_, id) => `${id},${price(id) ?? 100 + id}\n`);
    writeFiles(folder, { 'jobs/items.csv': `id,price\n${lines.join('')}` });
  }
  offer(40);
  return {
    folder,
    offer,
    /** One price moves a little. */
    nudge: (by: number) => offer(40, (id) => (id === 7 ? 107 + by : undefined)),
    /** Half of the rows go, so that the release is held. */
    halve: () => offer(20),
    async serve(databaseUrl = url) {
      const service = await startService(folder, { databaseUrl, dataUrl: url });
      const approve = async (id: string) => {
        const { approveRun } = await service.query(
          `mutation { approveRun(id: ${id}) { run { id } } }`,
        );
        return service.ended(approveRun.run.id);
      };
      return Object.assign(service, { approve });
    },
    cli: (args: string[], as = url) =>
      command(folder, args, { FRESHET_DATABASE_URL: as, FRESHET_DATA_URL: as }),
  };
}
