import type { Evidence } from '../store/records.ts';
import type { Moment } from '../timeline/read-timeline.ts';
import { utcTime } from '../times.ts';
import { oneLine } from '../words.ts';
import type { Claim, PostMortem } from './post-mortem.ts';

/** Only what would take effect is escaped, since the file is read as text as often as it is rendered. */
const MARKUP = /[\\`*<~]|&(?=#?\w+;)|(?<=\])\(|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\[(?=E\d)|(?<=\[E\d{1,9})\]|#$/gu;
const BLOCK_START = /^[#>+=|[-]|(?<=^\d{1,9})[.)]/;

export function toMarkdown({ title, particulars, sections, timeline, appendix }: PostMortem): string {
  const blocks = [
    `# Post-mortem: ${escape(title)}`,
    escape(particulars.join(' · ')),
    ...sections.flatMap(({ heading, prose = [], list = [] }) => [
      `## ${heading}`,
      prose.map(claimText).join(' '),
      list.map((claim) => `- ${claimText(claim)}`).join('\n'),
    ]),
    '## Timeline',
    timeline.map((moment) => `- ${momentText(moment)}`).join('\n'),
    '## Appendix: evidence',
    ...appendix.flatMap(exhibit),
  ];
  return `${blocks.filter((block) => block !== '').join('\n\n')}\n`;
}

export function escape(text: string): string {
  return oneLine(text).replace(MARKUP, '\\$&').replace(BLOCK_START, '\\$&');
}

/** The citations go before the full stop, so that they stay with their sentence. */
function claimText({ label, text, cites }: Claim): string {
  const stop = text.endsWith('.') && !text.endsWith(' .') ? '.' : '';
  const words = escape(text.slice(0, text.length - stop.length));
  return `${label ? `**${escape(label)}:** ` : ''}${words}${citations(cites)}${stop}`;
}

function momentText({ at, kind, text, detail, evidence }: Moment): string {
  const words =
    kind === 'command' ? `ran ${code(text)}` : `${kind === 'lifecycle' ? '' : `${escape(kind)}: `}${escape(text)}`;
  return `${utcTime(at)} UTC, ${words}${detail ? ` (${escape(detail)})` : ''}${citations(evidence ? [evidence] : [])}`;
}

function exhibit({ id, at, kind, title, source, body }: Evidence): string[] {
  const fence = backticksAround(body, 3);
  return [
    `###${citations([id])} ${escape(title)}`,
    escape([`${utcTime(at)} UTC`, kind, source].filter(Boolean).join(' · ')),
    body === '' ? '' : `${fence}text\n${body}\n${fence}`,
  ];
}

function citations(ids: readonly string[]): string {
  return ids.map((id) => ` [${escape(id)}]`).join('');
}

function code(text: string): string {
  const ticks = backticksAround(text, 1);
  return text.includes('`') ? `${ticks} ${text} ${ticks}` : `${ticks}${text}${ticks}`;
}

function backticksAround(text: string, atLeast: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), atLeast));
}
