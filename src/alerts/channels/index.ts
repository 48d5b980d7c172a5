import type { Message } from '../../history/entities/channel';
import type { ChannelConfig } from '../../job/channels';
import { messageOf } from '../../support/errors';
import type { Redactor } from '../../support/secrets';
import { clipped } from '../../support/words';
import { toAlertmanager } from './alertmanager';
import { toEmail } from './email';
import { toSlack } from './slack';
import { inTime, SendError, type Transport } from './transport';
import { toWebhook } from './webhook';

const LONGEST_ERROR = 500;

export type Outcome =
  | { sent: true; warning?: string }
  | { sent: false; error: string; waitMs?: number; reached?: string[] };

const TRANSPORTS = {
  webhook: toWebhook,
  slack: toSlack,
  email: toEmail,
  alertmanager: toAlertmanager,
} satisfies { [Config in ChannelConfig as Config['type']]: Transport<Config> };

/** One attempt, with no secret in what is sent or in the outcome. Undefined if it was called off. */
export async function send(
  config: ChannelConfig,
  message: Message,
  redactor: Redactor,
  stopping?: AbortSignal,
): Promise<Outcome | undefined> {
  const safe = (text: string): string => clipped(redactor.redact(text), LONGEST_ERROR);
  const alerts = message.alerts.map((alert) => ({
    ...alert,
    message: redactor.redact(alert.message),
  }));
  const transport = TRANSPORTS[config.type] as Transport<ChannelConfig>;
  try {
    const warning = await inTime(
      (signal, allow) => transport(config, { ...message, alerts }, signal, allow),
      stopping,
    );
    return warning ? { sent: true, warning: safe(warning) } : { sent: true };
  } catch (error) {
    if (stopping?.aborted) return undefined;
    return {
      sent: false,
      error: safe(messageOf(error)),
      ...(error instanceof SendError && error.next),
    };
  }
}
