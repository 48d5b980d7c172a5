const rows = (count: number): string =>
  `${count.toLocaleString('en')} ${count === 1 ? 'row' : 'rows'}`;

export const review = {
  holds: 'Held releases',
  open: 'Review',
  heldFor: (job: string) => `A release of ${job} is held`,
  rowsHeldFor: (job: string, count: number) =>
    `${rows(count)} of ${job} ${count === 1 ? 'is' : 'are'} held`,
  rowsWait: (count: number, othersPublished: boolean) =>
    `${rows(count)} ${count === 1 ? 'waits' : 'wait'} for a decision.${othersPublished ? ' The rest was published.' : ''}`,
  rowsWaitElsewhere: 'It left some rows waiting for a decision.',
  rowsSettled: 'It held some rows. They have since been decided, or replaced by a later run.',
  laterReleaseWaits: 'This run was published but for some rows. A later release is held with them.',
  readSince:
    'The source has been read again since. The findings and rows below are what waits now.',
  leftAlone: (count: number) =>
    `The undo left ${rows(count)} alone, since others had changed them or the database refused.`,
  takenBack: 'That was undone in turn.',
  changedMeanwhile:
    'Nothing was done, since this has changed after it was shown. Look at it again.',
  fate: {
    HELD: 'This release looks wrong, so none of it has been published.',
    APPROVED: 'This release was held, and then published.',
    DISCARDED: 'This release was held, and never published.',
    SUPERSEDED: 'This release was held, and there is nothing left to decide.',
    UNDONE: 'This release was published, and then taken back.',
  },
  otherHeld: (id: string) => `Run #${id} is the one under review`,

  findings: 'Findings',
  rows: (count: string, share: string) => `${count} ${count === '1' ? 'row' : 'rows'} (${share})`,
  finding: {
    SHRANK: (rows: string, _column: string) => `The table loses ${rows}.`,
    EMPTIED: (rows: string, column: string) => `“${column}” is emptied in ${rows}.`,
    LEAPT: (rows: string, column: string) => `“${column}” leaps in ${rows}.`,
    MISPLACED: (rows: string, column: string) =>
      `“${column}” has values from elsewhere in ${rows}.`,
    GARBLED: (rows: string, column: string) => `“${column}” is garbled in ${rows}.`,
    REPLACED: (rows: string, column: string) =>
      `“${column}”, which is usually steady, changes in ${rows}.`,
    REWOUND: (_rows: string, column: string) => `The newest time in “${column}” goes far back.`,
    REPEATED: (rows: string, _column: string) => `What was undone comes back in ${rows}.`,
    STRAYED: (rows: string, column: string) => `“${column}” is far from usual in ${rows}.`,
    VANISHED: (rows: string, column: string) => `All ${rows} with one “${column}” are gone.`,
    FAILED_CHECK: (rows: string, check: string) => `The check “${check}” fails for ${rows}.`,
    NEW_COLUMN: (_rows: string, column: string) => `The source has a new column, “${column}”.`,
    UNUSUAL_COUNT: (_rows: string, _column: string) => 'An unusual number of rows was read.',
    STALLED: (_rows: string, column: string) => `“${column}” has stopped changing.`,
    GAP: (_rows: string, column: string) => `The series in “${column}” skips a step.`,
  },
  together: (count: number, rows: string) => `${count} columns look wrong together in ${rows}.`,
  stalledColumns: (count: number) => `${count} columns have stopped changing.`,
  stalledGroup: (column: string, value: string | null) =>
    `The rows ${value === null ? `of one “${column}”` : `whose “${column}” is “${value}”`} have stopped changing.`,
  moreFindings: (count: number) => `And ${count} more ${count === 1 ? 'finding' : 'findings'}.`,
  showRows: 'Show these rows',
  thisOne: 'This release',
  usual: (count: number, most: string) =>
    count === 1 ? `The release before: ${most}` : `The ${count} before it: at most ${most}`,
  trend: (earlier: string, value: string) => `Earlier: ${earlier}. Now: ${value}.`,

  views: { waiting: 'Waiting', published: 'Published' },
  allThatWaits: 'All that waits',
  wouldChange: 'What it would change',
  changed: 'What it changed',
  diff: 'Old and new values',
  op: { INSERT: 'Inserted', UPDATE: 'Updated', DELETE: 'Deleted' },
  kindOfChange: 'Kind of change',
  anyColumn: 'Any column',
  key: 'Key',
  becomes: 'becomes',
  allColumns: (count: number) => `Show all ${count} columns`,
  fewerColumns: 'Show fewer columns',
  noSuchChanges: 'There are no such changes.',
  notRecorded: 'No rows are on record. A first load records none, and old ones are pruned.',

  action: { APPROVE: 'Approve', DISCARD: 'Discard', UNDO: 'Undo' },
  undoPublished: 'Undo the rest',
  after: (last: string) => `after ${last}`,
  forAll: { APPROVE: 'Approve all', DISCARD: 'Discard all' },
  forFinding: { APPROVE: 'Approve these', DISCARD: 'Discard these' },
  forRow: {
    APPROVE: (key: string) => `Approve the row ${key}`,
    DISCARD: (key: string) => `Discard the row ${key}`,
  },
  decision: 'Decision',
  moveKeys: 'Choose a row',
  rowsQuestion: { APPROVE: 'Approve these rows?', DISCARD: 'Discard these rows?' },
  rowsEffect: {
    APPROVE: 'They are published as they were read, and the audit learns that such values occur.',
    DISCARD:
      'The table stays as it is. These values stay out for as long as the source repeats them.',
  },
  question: {
    APPROVE: (id: string) => `Approve run #${id}?`,
    DISCARD: (id: string) => `Discard run #${id}?`,
    UNDO: (id: string) => `Undo run #${id}?`,
  },
  effect: {
    APPROVE: 'The whole release is published at once, as it was read, in spite of what was found.',
    DISCARD:
      'These changes are dropped, and the table stays as it is. If the source sends the same again, that stays out too.',
    UNDO: "The job's rows go back to what they were before this run. The undo is recorded, and can itself be undone.",
  },
  movesCursor:
    'This run read only what had changed. Later runs start after it, so only a full run reads these rows again.',
  laterRuns: (runs: string) => `This also undoes the later runs ${runs}.`,
  examples: 'For example',

  actsOn: {
    APPROVE: (id: string) => `Approval of run #${id}`,
    DISCARD: (id: string) => `Discard of run #${id}`,
    UNDO: (id: string) => `Undo of run #${id}`,
  },
  asked: {
    APPROVE: (who: string) => `${who} asked to approve it.`,
    DISCARD: (who: string) => `${who} asked to discard it.`,
    UNDO: (who: string) => `${who} asked to undo it.`,
  },
  decided: {
    APPROVE: (who: string) => `Approved by ${who}.`,
    DISCARD: (who: string) => `Discarded by ${who}.`,
    UNDO: (who: string) => `Undone by ${who}.`,
  },
  overtaken: 'A later release has taken its place.',
  tooLate: (what: string) => `This is no longer open. ${what}`,
};
