import { after } from './neighbours.ts';
import type { Reading } from './reading.ts';

const PYTHON_FRAME = /^File ".*", line \d+/;
const CARET = /^[~ ]*\^[~^ ]*$/;
const COMPILER_MESSAGE = /:\d+(?::\d+)?: (?:warning|note|(?:fatal )?error)|^\S+:\d+$/;
const NUMBERED_TEST = /^\d+\) (?!Failure:)/;
const FAILURE_LIST =
  /^\d+ (?:failing|failed)|^Failures:$|^There (?:was|were) \d+ (?:failure|error)|^Running \d+ tests? using/;
const DIFF_START = /^(?:diff --git |@@ -\d[\d,]* \+\d)/;
const DIFF_LINE = /^(?:[+\\]|-(?!-- FAIL)|index \w+\.\.|(?:new|deleted) file mode)/;
const INDENTED_ASIDE = /^(?:CMake (?:Deprecation )?Warning|console\.(?:error|warn|log|info)$)/;

/** Marks as harmless the lines that only quote: source code, diffs, echoed scripts and what tests wrote to the console. */
export function dismissQuotations(readings: readonly Reading[]): void {
  const failureList = readings.find(({ message }) => FAILURE_LIST.test(message))?.line ?? Infinity;
  for (const reading of readings) {
    const { message, role, indent, index } = reading;
    const dismissUntil = (ends: (next: Reading) => boolean, reach: number): void => {
      for (const next of after(readings, reading, reach)) {
        if (ends(next)) return;
        next.role = 'harmless';
      }
    };

    if (PYTHON_FRAME.test(message)) dismissUntil((next) => next.indent <= indent, 12);
    else if (INDENTED_ASIDE.test(message)) dismissUntil((next) => next.indent <= indent, 60);
    else if (DIFF_START.test(message) && indent === 0)
      dismissUntil((next) => next.indent === 0 && !DIFF_LINE.test(next.message), 400);
    else if (/^std(?:err|out) \| /.test(message)) dismissUntil((next) => readings[next.index - 1]?.message === '', 60);
    else if (message.startsWith('##[group]Run ')) dismissBefore(after(readings, reading, 200), /^##\[/, '##[endgroup]');
    // pytest lists the source of a failed test above its `E` lines.
    else if (role === 'test' && message.startsWith('___'))
      dismissBefore(after(readings, reading, 300), /^E {2}|^_{3}/, 'E');
    // Outside a list of failures, a numbered line is a progress report or prose.
    else if (role === 'test' && NUMBERED_TEST.test(message) && reading.line < failureList) reading.role = 'harmless';
    else if (
      CARET.test(readings[index + 1]?.message ?? '') &&
      COMPILER_MESSAGE.test(readings[index - 1]?.message ?? '')
    ) {
      if (!COMPILER_MESSAGE.test(message)) reading.role = 'harmless';
    }
  }
}

/** Dismisses the lines before the first delimiter, provided that it is the closing one. */
function dismissBefore(lines: readonly Reading[], delimiter: RegExp, closing: string): void {
  const end = lines.findIndex(({ message }) => delimiter.test(message));
  if (lines[end]?.message.startsWith(closing)) for (const line of lines.slice(0, end)) line.role = 'harmless';
}
