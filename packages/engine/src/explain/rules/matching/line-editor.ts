import type { LineEditor, ShellText, Span } from '@aic/plugin-sdk';
import type { ParsedLine, Stage } from './parse-line.ts';
import { isVisible, quote } from './quote.ts';

/** Lost if run in a child. */
const CHANGES_SHELL = /^(?:ulimit|export|source) /;

/** `stepAt` is where a step that must come first goes: after any `cd`, before the pipeline that failed. */
export function lineEditor(line: ParsedLine | undefined, stepAt: number, moved?: Stage['moved']): LineEditor {
  const replace: LineEditor['replace'] = (span, text) =>
    line && span && text !== undefined ? line.wrap(splice(line.text, span, text)) : undefined;

  const source = (value: string | readonly string[] | Span | undefined): ShellText => {
    if (value === undefined) return undefined;
    if (typeof value === 'string') return value.startsWith('-') || !isVisible(value) ? undefined : quote(value);
    if ('start' in value) return line?.text.slice(value.start, value.end);
    const words = value.map(source);
    return words.includes(undefined) ? undefined : words.join(' ');
  };

  // A rule sees the machine from the folder of `make -C app`, so its step must run there too.
  const inFolder = (step: string): string =>
    moved && !step.startsWith(moved.typed) && !CHANGES_SHELL.test(step)
      ? `sh -c ${quote(`cd ${quote(moved.folder)} && ${step}`)}`
      : step;

  return {
    replace,
    sh(parts, ...values) {
      const words = values.map(source);
      return words.includes(undefined) ? undefined : String.raw({ raw: parts }, ...words);
    },
    rename(word, value) {
      const staysOption = word?.value.startsWith('-') && value?.startsWith('-') && isVisible(value);
      return replace(word, staysOption ? quote(value ?? '') : source(value));
    },
    retryAfter: (step) =>
      line && step !== undefined ? replace({ start: stepAt, end: stepAt }, `${inFolder(step)} && `) : step,
  };
}

function splice(line: string, { start, end }: Span, text: string): string {
  const [before, after] = [line.slice(0, start), line.slice(end)];
  if (text !== '') return before + text + after;
  return before === '' ? after.trimStart() : before.replace(/ $/, '') + after;
}
