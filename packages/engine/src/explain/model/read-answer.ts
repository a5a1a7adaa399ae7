import type { Fix } from '@aic/plugin-sdk';
import { MARK } from '../../redact/span.ts';

const FENCE = /^\s*```\s*([\w+-]*)\s*$/;
const SHELLS = ['sh', 'bash', 'zsh', 'fish', 'shell', 'console'];
const CITATION = / ?\[L\d{1,9}(?:[-–, ]{1,3}L?\d{1,9}){0,8}\]/g;
const LABEL = /^(?:#{1,6} .*|\W{0,4}(?:(?:root |likely )?cause|explanation|fix|solution)\W{0,4}(?::\W{0,3}|$))/i;
/** Lines that do not make a command alone, or that the user is meant to fill in. */
const NOT_RUNNABLE = /<<|<[\w -]{2,40}>|^(?:if|for|while|case|then|do|function)\b.*(?<!fi|done|esac|\})$|[|&{(]$/;
const MAX_STEPS = 4;
const MAX_FIXES = 3;

export interface AnswerParts {
  cause: string;
  /** The output lines that it cites, in order. */
  citedLines: number[];
  fixes: Fix[];
}

/** Takes a model's markdown apart. Models keep to a format loosely, so any answer gives a result. */
export function readAnswerParts(answer: string): AnswerParts {
  const paragraphs: string[] = [''];
  const fixes: Fix[] = [];
  let block: { language: string; lines: string[] } | undefined;
  for (const line of answer.split('\n')) {
    const language = FENCE.exec(line)?.[1];
    if (block && language !== undefined) {
      const command = commandIn(block.language, block.lines);
      const why = paragraphs.findLast(Boolean)?.replace(/:$/, '.') ?? 'Suggested by the model.';
      if (command && !fixes.some((fix) => fix.command === command)) fixes.push({ command, why });
      block = undefined;
      paragraphs.push('');
    } else if (block) block.lines.push(line);
    else if (language !== undefined) block = { language: language.toLowerCase(), lines: [] };
    else if (line.trim() === '') paragraphs.push('');
    else paragraphs.push(`${paragraphs.pop() ?? ''} ${prose(line)}`.trim());
  }
  const citedLines = (answer.match(CITATION) ?? []).flatMap((citation) => citation.match(/\d+/g) ?? []).map(Number);
  return { cause: paragraphs.find(Boolean) ?? answer.trim(), citedLines, fixes: fixes.slice(0, MAX_FIXES) };
}

function prose(line: string): string {
  return line.trim().replace(LABEL, '').replace(CITATION, '').replaceAll('**', '').trim();
}

function commandIn(language: string, source: string[]): string | undefined {
  let lines = source
    .join('\n')
    .replace(/ ?\\\n\s*/g, ' ')
    .split('\n')
    .map((line) => line.trim());
  lines = lines.filter((line) => line !== '' && !line.startsWith('#'));
  // A transcript has its output between the prompts.
  if (lines.some((line) => line.startsWith('$ ')))
    lines = lines.filter((line) => line.startsWith('$ ')).map((line) => line.slice(2));
  else if (
    !SHELLS.includes(language) &&
    !(language === '' && lines.length === 1 && /^[a-z./][\w./-]*(?: [^=:]|$)/.test(lines[0] ?? ''))
  )
    return undefined;

  if (
    lines.length === 0 ||
    lines.length > MAX_STEPS ||
    lines.some((line) => NOT_RUNNABLE.test(line) || line.includes(MARK))
  )
    return undefined;
  // A comment would swallow the steps joined after it.
  return lines.map((line) => line.replace(/ +# [^"']*$/, '')).join(' && ');
}
