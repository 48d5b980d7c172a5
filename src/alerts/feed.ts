import { openAlerts } from '../history/alerts';
import { Alert } from '../history/entities/alert';
import type { History } from '../history/history';
import { LogFeed, type Log } from '../history/log-feed';
import type { Logger } from '../support/logger';
import type { Reader } from '../support/wakeups';

const ALERT_LOG: Log<Alert> = {
  name: 'alert',
  topic: 'alerts',
  find: (em, id, limit) => em.find(Alert, { id }, { orderBy: { id: 'asc' }, limit }),
  positionOf: ({ id }) => id,
};

const aboutStaleness = (alerts: Alert[]): Alert[] =>
  alerts.filter(({ kind }) => kind !== 'RUN_PROBLEM');

/** The alert log, for subscribers. */
export class AlertFeed extends LogFeed<Alert> {
  constructor(history: History, logger: Logger) {
    super(history, ALERT_LOG, logger);
  }

  /** Reads the alerts after an id. Without one, it starts with the jobs that are stale now. */
  staleAlerts(afterId = Infinity): Reader<Alert> {
    let readOn: Reader<Alert> | undefined;
    return async () => {
      if (readOn) return readOn();
      const lastId = await this.lastPosition();
      // An id that the log has not reached came from another store: waiting for it would hide alerts.
      const resuming = afterId <= lastId;
      // Up to `lastId` only: what is raised meanwhile is left to the log, and not told twice.
      const open = resuming ? [] : await this.history.read((em) => openAlerts(em, lastId));
      readOn = this.readerAfter(resuming ? afterId : lastId, aboutStaleness);
      return open.length > 0 ? open : readOn();
    };
  }
}
