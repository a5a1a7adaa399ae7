import { MARK } from '../span.ts';

const PLACEHOLDER =
  /^(?:\$(?:[A-Z_][A-Z0-9_]*|\{[\w.]+\})$|\$\(|\$?\{\{|<[\w -]{1,40}>$|[*•]+$|%s$|\{\w*\}$|(?:env|keychain):[\w.-]+$|\[(?:redacted|masked|filtered|hidden|secure)\]$|(?:true|false|null|nil|none|None|undefined|True|False)$)/;
/** What follows a name and a colon in an error message or a type. */
const PROSE =
  /^(?:yes|no|not|is|was|must|cannot|can't|could|failed|error|invalid|required|missing|expired|command|permission|unbound|parameter|authentication|unable|unknown|undefined|no such|the|an?|this|field|option|flag|argument|requires|to|or|and|for|ok|sorry|su|sudo|string|str|number|boolean|bool|int|any|await|new|optional|password (?:updated|unchanged))(?=$|[\s,;:.)[|])/i;
const CODE =
  /^(?:[A-Za-z_][A-Za-z_.:]{2,60}\((?:[)'"]|[a-z_.]+[),]|$)|(?:process\.env|os\.environ|self|this|req|request|config|settings|args|options|env|ENV|secrets|var)[.[])/;
const PATH_OR_VERSION = /^(?:(?:~|\.\.?)?(?:\/[a-z_.][a-z\d_.-]*){2,}\/?$|[~^]?\d+\.\d+\.\d+$)/;

/** Stands for a secret without being one: a variable, a mask, a reference, or our own mark. */
export function isPlaceholder(value: string): boolean {
  return value === '' || (value.startsWith(MARK) && /^\[REDACTED:\w+\]$/.test(value)) || PLACEHOLDER.test(value);
}

export function isProse(value: string): boolean {
  return PROSE.test(value);
}

/** Source code that fetches a secret. */
export function isCode(value: string): boolean {
  return CODE.test(value);
}

export function isPathOrVersion(value: string): boolean {
  return PATH_OR_VERSION.test(value);
}

/** Unlike a word, a count or a path. */
export function looksGenerated(word: string): boolean {
  if (word.length < 6 || /^(?:\/|\.\/|https?:)/.test(word)) return false;
  return (
    (/\d/.test(word) && /[A-Za-z]/.test(word)) ||
    (/^[\w+=-]{16,}$/.test(word) && !/^[A-Za-z][a-z]*(?:[-_][a-z]+)+$/.test(word))
  );
}
