export const review = {
  holds: 'Held releases',
  open: 'Review',
  heldFor: (job: string) => `A release of ${job} is held`,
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
    FAILED_CHECK: (rows: string, _column: string) => `A check fails for ${rows}.`,
    NEW_COLUMN: (_rows: string, column: string) => `The source has a new column, “${column}”.`,
    UNUSUAL_COUNT: (_rows: string, _column: string) => 'An unusual number of rows was read.',
    STALLED: (rows: string, column: string) => `By “${column}”, ${rows} no longer change.`,
    GAP: (_rows: string, column: string) => `The series in “${column}” skips a step.`,
  },
  moreFindings: (count: number) => `And ${count} more ${count === 1 ? 'finding' : 'findings'}.`,
  showRows: 'Show these rows',
  thisOne: 'This release',
  usual: (count: number, most: string) =>
    count === 1 ? `The release before: ${most}` : `The ${count} before it: at most ${most}`,
  noEarlier: 'There is no earlier release to compare with.',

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
  question: {
    APPROVE: (id: string) => `Approve run #${id}?`,
    DISCARD: (id: string) => `Discard run #${id}?`,
    UNDO: (id: string) => `Undo run #${id}?`,
  },
  effect: {
    APPROVE: 'The whole release is published at once, as it was read, in spite of what was found.',
    DISCARD:
      'These changes are dropped, and the table stays as it is. If the source sends the same again, that is held again.',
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
