import type { review as english } from '../en/review';

export const review: typeof english = {
  holds: '검토 대기 중인 배포본',
  open: '검토',
  heldFor: (job) => `${job}: 배포본이 검토를 기다립니다`,
  fate: {
    HELD: '이 배포본은 이상해 보여서 아무것도 반영하지 않았습니다.',
    APPROVED: '이 배포본은 보류되었다가 반영되었습니다.',
    DISCARDED: '이 배포본은 보류되었고 반영되지 않았습니다.',
    SUPERSEDED: '이 배포본은 보류되었고, 이제 결정할 것이 없습니다.',
    UNDONE: '이 배포본은 반영되었다가 되돌려졌습니다.',
  },
  otherHeld: (id) => `검토할 배포본은 실행 #${id}입니다`,

  findings: '발견 사항',
  rows: (count, share) => `${count}행(${share})`,
  finding: {
    SHRANK: (rows) => `테이블에서 ${rows}이 사라집니다.`,
    EMPTIED: (rows, column) => `${rows}에서 “${column}” 열이 비워집니다.`,
    LEAPT: (rows, column) => `${rows}에서 “${column}” 열의 수치가 크게 달라집니다.`,
    MISPLACED: (rows, column) => `${rows}에서 “${column}” 열에 다른 곳의 값이 들어갑니다.`,
    GARBLED: (rows, column) => `${rows}에서 “${column}” 열의 글자가 깨집니다.`,
    REPLACED: (rows, column) => `${rows}에서 평소 그대로이던 “${column}” 열이 바뀝니다.`,
    REWOUND: (_rows, column) => `“${column}” 열의 최근 시각이 한참 전으로 돌아갑니다.`,
    REPEATED: (rows) => `${rows}에서 되돌렸던 변경이 다시 들어옵니다.`,
    STRAYED: (rows, column) => `${rows}에서 “${column}” 열의 수치가 평소와 크게 다릅니다.`,
    VANISHED: (rows, column) => `“${column}” 값이 같은 ${rows}이 모두 사라집니다.`,
    FAILED_CHECK: (rows) => `${rows}이 검사를 통과하지 못합니다.`,
    NEW_COLUMN: (_rows, column) => `원본에 “${column}” 열이 새로 생겼습니다.`,
    UNUSUAL_COUNT: () => '읽은 행의 수가 평소와 크게 다릅니다.',
    STALLED: (rows, column) => `“${column}” 기준으로 ${rows}이 더는 바뀌지 않습니다.`,
    GAP: (_rows, column) => `“${column}” 열의 시계열에 빠진 구간이 있습니다.`,
  },
  moreFindings: (count) => `그 밖에 ${count}건이 더 있습니다.`,
  showRows: '해당 행 보기',
  thisOne: '이번 배포본',
  usual: (count, most) => `이전 ${count}회: 최대 ${most}`,
  noEarlier: '비교할 이전 배포본이 없습니다.',

  wouldChange: '바뀔 내용',
  changed: '바뀐 내용',
  diff: '이전 값과 새 값',
  op: { INSERT: '추가', UPDATE: '수정', DELETE: '삭제' },
  kindOfChange: '변경 종류',
  anyColumn: '모든 열',
  key: '키',
  becomes: '변경 후',
  allColumns: (count) => `${count}개 열 모두 보기`,
  fewerColumns: '열 줄여 보기',
  noSuchChanges: '해당하는 변경이 없습니다.',
  notRecorded: '기록된 행이 없습니다. 첫 적재는 기록하지 않으며 오래된 기록은 정리됩니다.',

  action: { APPROVE: '승인', DISCARD: '폐기', UNDO: '되돌리기' },
  question: {
    APPROVE: (id) => `실행 #${id}의 배포본을 승인할까요?`,
    DISCARD: (id) => `실행 #${id}의 배포본을 폐기할까요?`,
    UNDO: (id) => `실행 #${id}의 배포본을 되돌릴까요?`,
  },
  effect: {
    APPROVE: '발견 사항이 있어도 읽은 그대로 배포본 전체를 한 번에 반영합니다.',
    DISCARD:
      '이 변경을 버리고 테이블은 그대로 둡니다. 원본이 같은 내용을 다시 보내면 다시 보류합니다.',
    UNDO: '작업의 행을 이 실행 전 상태로 돌립니다. 되돌리기도 기록되며 다시 되돌릴 수 있습니다.',
  },
  movesCursor:
    '이 실행은 바뀐 부분만 읽었습니다. 다음 실행은 그 뒤부터 읽으므로, 이 행들은 전체 실행으로만 다시 읽을 수 있습니다.',
  laterRuns: (runs) => `이후 실행(${runs})도 함께 되돌립니다.`,
  examples: '예시',

  actsOn: {
    APPROVE: (id) => `실행 #${id} 승인`,
    DISCARD: (id) => `실행 #${id} 폐기`,
    UNDO: (id) => `실행 #${id} 되돌리기`,
  },
  asked: {
    APPROVE: (who) => `${who} 님이 승인을 요청했습니다.`,
    DISCARD: (who) => `${who} 님이 폐기를 요청했습니다.`,
    UNDO: (who) => `${who} 님이 되돌리기를 요청했습니다.`,
  },
  decided: {
    APPROVE: (who) => `${who} 님이 승인했습니다.`,
    DISCARD: (who) => `${who} 님이 폐기했습니다.`,
    UNDO: (who) => `${who} 님이 되돌렸습니다.`,
  },
  overtaken: '이후 배포본이 이를 대체했습니다.',
  tooLate: (what) => `이미 처리되었습니다. ${what}`,
};
