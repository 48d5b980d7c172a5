// What people write in and around a table that is no data.

/** Stands where a value is missing. */
export const NO_VALUE =
  /^(n\/?a|#n\/a|nan|null|none|not (available|applicable)|-+|[–—…:]|\.{1,3}|\\N)$/i;

export const TOTAL =
  /^((grand )?totals?|sum|summe|gesamt|totale|totaal|합 ?계|총 ?계|合計|合计|总计|итого) ?(\(.*\))?:?$/i;

export const SUBTOTAL = /^(sub-? ?totals?|zwischensumme|sous-total|소 ?계|小計|小计)(?!\p{L})/iu;

/** Labels the rows that often stand under the totals. */
export const STATISTIC = /^(average|avg|mean|median|min(imum)?|max(imum)?|count|평균)\.?:?$/i;

/** Starts a footnote, a credit or a comment, or is the line that is drawn above them. */
export const NOTE =
  /^([*※©†‡¹²³]|# |[-=_]{4}|\(?\d\d?\) |\(\d+ rows?\b|(foot)?notes?\b|sources?\b|copyright\b|[\p{L} ]{1,30}[:：](\s|$)|(자료|출처|주) ?[:)])/iu;

/** What an export that failed midway may end in. A table of statistics speaks of errors too. */
export const FAILURE =
  /(?<!(standard|sampling|of) )\b(error|exception) ?:|\b(fatal error|(query|request|connection) timed out|(stream(ing)?|export|download) (interrupted|aborted|failed))\b|^traceback \(/i;

/** Any label that could start a line of a footer. */
export const ASIDE = new RegExp(
  `^(?:${[TOTAL, STATISTIC, NOTE].map(({ source }) => source.slice(1)).join('|')})`,
  'iu',
);
