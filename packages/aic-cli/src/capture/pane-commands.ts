import { reportedCommand, runsAic } from '@aic/daemons/session/record/own-command';

export interface PaneCommand {
  command: string;
  output: string[];
}

const PROMPT_END = /[$#%>❯›»λ] /g;
/** The start of a prompt, up to where a folder, a clock or a counter may come. */
const STEADY_START = /^[^\d\s~/:]*/;
/** Prompts are short, and this bounds the work on a pane of long lines. */
const LONGEST_PROMPT = 300;

/**
 * Cuts the text of a terminal into the commands before this one, oldest first. The line on which the user has just
 * typed `aic` shows what a prompt looks like.
 */
export function paneCommands(lines: readonly string[]): PaneCommand[] {
  const current = lines.findLastIndex((line) => promptBeforeAic(line) !== undefined);
  const prompt = promptBeforeAic(lines[current] ?? '');
  if (prompt === undefined) return [];

  const prompts = lines.slice(0, current + 1).flatMap((line, at) => {
    const command = typedAfter(prompt, line);
    return command === undefined ? [] : [{ at, command }];
  });
  const headerLines = headerLength(
    lines,
    prompts.map(({ at }) => at),
  );
  return prompts.flatMap(({ at, command: typed }, index) => {
    const next = prompts[index + 1];
    const output = lines.slice(at + 1, next && next.at - headerLines);
    const command = next ? typed : output.length > 0 && reportedCommand({ kind: 'D', command: typed, part: 'first' });
    return command && !command.endsWith('^C') ? [{ command, output }] : [];
  });
}

/** How many lines before each of the `prompts` belong to it, and not to the output above. */
function headerLength(lines: readonly string[], prompts: readonly number[]): number {
  if (prompts.length < 2) return 0;
  const above = (distance: number): (string | undefined)[] => prompts.map((at) => lines[at - distance]);
  // Starship and its like leave a line empty and then say where you are, which changes. At the top it may be gone.
  if (above(2).every((line) => !line) && above(1).every(Boolean)) return 2;
  return above(1).every((line, _, [first]) => line !== undefined && line === first) ? 1 : 0;
}

function promptBeforeAic(line: string): string | undefined {
  if (!line.includes('aic')) return undefined;
  const start = line.slice(0, LONGEST_PROMPT);
  const end = [...start.matchAll(PROMPT_END)].find(({ index }) => runsAic(line.slice(index + 2)));
  // Some themes, as oh-my-zsh's default, put their sign first.
  return end ? line.slice(0, end.index + 2) : /^[➜→].* (?=aic\b)/.exec(start)?.[0];
}

/** What was typed on `line`, if it starts with a prompt like `prompt`. */
function typedAfter(prompt: string, line: string): string | undefined {
  const padded = `${line} `;
  const lead = STEADY_START.exec(prompt)?.[0] ?? '';
  const sign = padded.slice(0, LONGEST_PROMPT).indexOf(prompt.slice(-2), lead.length);
  const isAlike = lead.length > 1 && lead.length < prompt.length - 1 && line.startsWith(lead) && sign !== -1;
  if (!padded.startsWith(prompt) && !isAlike) return undefined;
  // What follows a wide gap is a right-hand prompt.
  return padded
    .slice(padded.startsWith(prompt) ? prompt.length : sign + 2)
    .split('     ')[0]
    ?.trim();
}
