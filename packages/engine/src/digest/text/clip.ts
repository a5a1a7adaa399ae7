const GAP = ' … ';
const STRONG_ERROR =
  /\b(?:error|fatal|panic)\b"?[:\]]|[a-z](?:Error|Exception): |\b(?:ERROR|FATAL)\b|undefined reference/;
const WEAK_ERROR = /(?<![\w/.=-])(?:error|fatal|failed|cannot|denied|refused|not found|no such)(?![\w/-])/i;
const SECRET_LABEL = /pass|pwd|secret|token|key|auth|bearer|basic|credential|cookie/i;
const LABEL_REACH = 48;

/**
 * Shortens a line to at most `limit` characters: its start, the part that speaks of an error, and its end. The redactor
 * runs later and must still recognise every secret, so a token is kept whole or not at all, and never without its label.
 */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const share = Math.max(0, Math.floor((limit - 2 * GAP.length) / 8));
  const error = (STRONG_ERROR.exec(text) ?? WEAK_ERROR.exec(text))?.index ?? 0;
  const tail = text.length - 2 * share;
  if (error < 3 * share) return [part(text, 0, 6 * share), part(text, tail, text.length)].join(GAP).trimEnd();
  const head = part(text, 0, 2 * share);
  if (error + 3 * share >= tail) return [head, part(text, error - share, text.length)].join(GAP).trimEnd();
  const middle = part(text, error - share, error + 3 * share);
  return [head, middle, part(text, tail, text.length)].join(GAP).trimEnd();
}

/** Whether a cut before `index` falls between tokens: at a space, or between the members of minified JSON. */
export function isBoundary(text: string, index: number): boolean {
  if (index <= 0 || index >= text.length) return true;
  const before = text[index - 1];
  const after = text[index];
  if (before === ' ' || before === '\t' || after === ' ' || after === '\t') return true;
  return before === ',' && (after === '"' || after === '{');
}

function part(text: string, from: number, to: number): string {
  let start = from;
  let end = to;
  while (start < end && !(isBoundary(text, start) && !followsLabel(text, start))) start++;
  while (end > start && !isBoundary(text, end)) end--;
  const kept = text.slice(start, end);
  return start === 0 ? kept.trimEnd() : kept.trim();
}

/** Whether one of the two words before `index` could be what marks the next one as a secret. */
function followsLabel(text: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - LABEL_REACH), index).trimEnd();
  return !before.endsWith(',') && SECRET_LABEL.test(before.split(/\s+/).slice(-2).join(' '));
}
