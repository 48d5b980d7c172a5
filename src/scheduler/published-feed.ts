import { Run } from '../history/entities/run';
import type { History } from '../history/history';
import { LogFeed, type Log } from '../history/log-feed';
import type { Logger } from '../support/logger';

const PUBLISHED_LOG: Log<Run> = {
  name: 'published',
  topic: 'published',
  find: (em, publishedPosition, limit) =>
    em.find(Run, { publishedPosition }, { orderBy: { publishedPosition: 'asc' }, limit }),
  positionOf: ({ publishedPosition }) => publishedPosition ?? 0,
};

/** The runs that changed a table, in the order in which the history learned of it, for subscribers. */
export class PublishedFeed extends LogFeed<Run> {
  constructor(history: History, logger: Logger) {
    super(history, PUBLISHED_LOG, logger);
  }

  /**
   * Where a subscriber goes on that was last told of this run. Ids rise as runs are queued, not as
   * they publish, so the run's own position counts. In doubt, it is told too much, never too little.
   */
  async positionAfter(runId: number): Promise<number> {
    const lastPosition = await this.lastPosition();
    return this.history.read(async (em) => {
      const run = await em.findOne(Run, runId);
      // It was pruned, or is of another history store.
      if (!run) return 0;
      if (run.publishedPosition !== null) return run.publishedPosition;
      const first = await em.findOne(
        Run,
        { publishedPosition: { $ne: null }, finishedAt: { $gte: run.createdAt } },
        { orderBy: { publishedPosition: 'asc' } },
      );
      return first?.publishedPosition ? first.publishedPosition - 1 : lastPosition;
    });
  }
}
