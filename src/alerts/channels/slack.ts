import type { SlackChannel } from '../../job/channels';
import { clipped, counted } from '../../support/words';
import { request } from './request';
import type { Transport } from './transport';
import { paragraphsOf, summaryOf } from './wording';

// Slack's limits on a header's and a section's text.
const LONGEST_HEADER = 150;
const LONGEST_SECTION = 3000;
// It allows 50 blocks, but nobody reads as much in a chat.
const MOST_SECTIONS = 4;
const LONGEST_LINE = 1000;

const NEW_WEBHOOK = 'Make a new incoming webhook, set url to it, and restart Freshet.';
const ADVICE = new Map([
  ['invalid_token', NEW_WEBHOOK],
  ['no_service', NEW_WEBHOOK],
  ['no_service_id', NEW_WEBHOOK],
  ['no_team', NEW_WEBHOOK],
  ['team_disabled', NEW_WEBHOOK],
  ['no_active_hooks', NEW_WEBHOOK],
  ['channel_not_found', NEW_WEBHOOK],
  ['channel_is_archived', 'Unarchive the Slack channel or set another url, and restart Freshet.'],
  ['action_prohibited', "Ask the workspace's admin to let the webhook post there."],
  ['posting_to_general_channel_denied', 'Make a webhook for another channel than #general.'],
]);

/** Slack reads `<…>` as a mention or a link. The cut never falls inside an entity. */
function escaped(text: string, length: number): string {
  const whole = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return clipped(whole, length).replace(/&[a-z]*…$/, '…');
}

const plain = (text: string): object => ({ type: 'plain_text', text, emoji: false });

function sectionsOf(lines: string[]): string[] {
  const sections: string[] = [];
  for (const [index, line] of lines.entries()) {
    const last = sections.at(-1);
    if (last !== undefined && last.length + line.length < LONGEST_SECTION) {
      sections[sections.length - 1] = `${last}\n${line}`;
    } else if (sections.length < MOST_SECTIONS) sections.push(line);
    else {
      const rest = counted(lines.length - index, 'more line');
      return [...sections, `… and ${rest}. Freshet's alert log has them all.`];
    }
  }
  return sections;
}

export const toSlack: Transport<SlackChannel> = ({ url = '' }, message, signal) => {
  const summary = escaped(`Freshet: ${summaryOf(message)}`, LONGEST_HEADER);
  const lines = paragraphsOf(message)
    .flatMap((paragraph) => paragraph.split('\n'))
    .filter((line) => line.trim() !== '')
    .map((line) => escaped(line, LONGEST_LINE));
  const body = JSON.stringify({
    // What a notification shows.
    text: summary,
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'header', text: plain(summary) },
      ...sectionsOf(lines).map((text) => ({ type: 'section', text: plain(text) })),
    ],
  });
  return request(url, { body, signal, advise: (reply) => ADVICE.get(reply) });
};
