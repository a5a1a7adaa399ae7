const PLAIN = /^[\w@+:,./-][\w@%+=:,./-]*$/;
const ASSIGNMENT = /^\w+\+?=/;

/**
 * One word that sh, bash, zsh and fish all read as `value`. Quotes and backslashes go outside the single quotes,
 * since fish gives them a meaning inside.
 */
export function quote(value: string): string {
  if (PLAIN.test(value) && !ASSIGNMENT.test(value)) return value;
  return value.replace(/['\\]|[^'\\]+/g, (run) => (run === "'" || run === '\\' ? `\\${run}` : `'${run}'`)) || "''";
}

/** Control and invisible characters would make the line that runs differ from the line that the user read. */
export function isVisible(text: string): boolean {
  return !/[\x00-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff]/.test(text);
}
