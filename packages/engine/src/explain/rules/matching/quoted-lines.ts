import type { Invocation, OutputLine } from '@aic/plugin-sdk';

const UNDERLINE = /^ *~*\^[~^]*$/;
const GUTTER = /^[ >]{0,12}(?:\d+|\+{3}) +\|(?:[ +]|$)/;
const PYTHON_FRAME = /^ +File ".*", line \d+/;
/** As `set -x` and make print a command before they run it. */
const ECHOED_COMMAND = /^\++ |(?:^|[;{&|] )(?:echo|printf|grep) (?:-\w+ )*['"]/;
const FROM_A_SERVER = /^remote: |^\{.*"(?:(?:body|response)":|status(?:Code)?": ?[45]\d\d\b)/;
const OPTION_HELP = /^ +(?:-\w, )?--?[a-z][\w-]*(?:[ =]\S+)? {2,}\w/;
const HUNK = /^(?:@@ -\d|\d+(?:,\d+)?[acd]\d+(?:,\d+)?$)/;
const IN_HUNK = /^(?:[-+ <>\\]|$)/;

const VIEWER = /^(?:[zb]?cat|tac|head|tail|[efz]?grep|rg|diff|cmp|sed|awk|cut|sort|uniq|jq|wc|strings|cd)$/;
const GIT_VIEWER = /^(?:log|show|diff|grep|blame)$/;
const ALWAYS_HEARD = /^(?:-?(?:ba|da|z|fi)?sh|aic|sudo|env|timeout|gzip|[gm]awk|Command)$/;
const GIT_SPEAKS = /^(?:fatal|error|usage|unknown option): /;

/** The lines that show source code, a diff, help or a server's reply. Whatever errors they name did not happen here. */
export function quotedLines(lines: readonly OutputLine[]): Set<number> {
  const quoted = new Set<number>();
  let inHunk = false;
  for (const [index, { line, text }] of lines.entries()) {
    inHunk = HUNK.test(text) || (inHunk && IN_HUNK.test(text));
    const isFrameSource = text.startsWith('    ') && PYTHON_FRAME.test(lines[index - 1]?.text ?? '');
    const isUnderlined = UNDERLINE.test(lines[index + 1]?.text ?? '');
    const isMarked = [GUTTER, ECHOED_COMMAND, FROM_A_SERVER, OPTION_HELP].some((mark) => mark.test(text));
    if (inHunk || isFrameSource || isUnderlined || isMarked) quoted.add(line);
  }
  return quoted;
}

/** For commands that only show files, the lines that are the files' rather than the programs' own. */
export function shownLines(lines: readonly OutputLine[], commands: readonly Invocation[]): number[] {
  const shows = ({ program, verb }: Invocation): boolean =>
    program === 'git' ? GIT_VIEWER.test(verb?.value ?? '') : VIEWER.test(program);
  if (commands.length === 0 || !commands.every(shows)) return [];
  const programs = commands.map(({ program }) => program);
  const isOwn = ({ text }: OutputLine): boolean => {
    const speaker = /^(?:\S*\/)?([\w-]+)[: ]/.exec(text)?.[1] ?? '';
    return (
      programs.includes(speaker) || ALWAYS_HEARD.test(speaker) || (programs.includes('git') && GIT_SPEAKS.test(text))
    );
  };
  return lines.filter((line) => !isOwn(line)).map(({ line }) => line);
}
