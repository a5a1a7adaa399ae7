const STRING_SEQUENCE = String.raw`\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?`;
const CONTROL_SEQUENCE = String.raw`(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]?`;
const SHORT_SEQUENCE = String.raw`\x1b[ -/]*[0-~]?`;
// The bidirectional overrides can make a line read differently from how it runs.
const CONTROL_CHARACTER = String.raw`[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]`;
const UNPRINTABLE = new RegExp(`${STRING_SEQUENCE}|${CONTROL_SEQUENCE}|${SHORT_SEQUENCE}|${CONTROL_CHARACTER}`, 'g');
const ANY_UNPRINTABLE = new RegExp(CONTROL_CHARACTER);

/** Text that cannot steer a terminal: of the control characters, only newlines and tabs remain. */
export function stripEscapes(text: string): string {
  return ANY_UNPRINTABLE.test(text) ? text.replace(UNPRINTABLE, '') : text;
}
