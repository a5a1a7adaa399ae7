/** Every line is escaped, and can be printed as it is. Show all of them: the yes covers exactly this. */
export interface ApprovalRequest {
  tool: string;
  /** What will run, where, and with which rights. */
  details: string[];
  /** Why it needs a yes. */
  reasons: string[];
}

/** Asks the user. It is never called again before it has answered. */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => Promise<boolean>;

/** Other scripts have letters that pass for ASCII ones, and a long gap could push the rest off the screen. */
const COULD_HIDE = /[^\x20-\x7e\uac00-\ud7a3\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fff]|(?<= {3}) /gu;
const NAMED_ESCAPES: Partial<Record<string, string>> = { '\n': '\\n', '\t': '\\t', '\r': '\\r' };

/** One line in which every character can be seen, and none can steer a terminal. */
export function escapeText(text: string): string {
  return text.replace(COULD_HIDE, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const [letter, digits] = code < 0x80 ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
    return NAMED_ESCAPES[character] ?? `\\${letter}${code.toString(16).padStart(digits, '0')}`;
  });
}

/** A word as bash would read it back, so that its bounds show as well as its characters. */
export function escapeWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  if (escapeText(word) === word && !word.includes("'")) return `'${word}'`;
  return `$'${escapeText(word.replace(/['\\]/g, '\\$&'))}'`;
}
