import { count } from '@aic/plugin-sdk/terminal/amounts';
import type { Host, ToolRecord } from '@aic/plugin-sdk';
import { styleFor } from '@aic/plugin-sdk/terminal/style';

const TITLE_WIDTH = 200;
const PREVIEW_WIDTH = 400;
const NOTE = '[aic] ';
const EXIT_NOTE = /^\[aic\] Exit code (\d+)\.$/;

export function callTitle(host: Host, { tool, summary }: Pick<ToolRecord, 'tool' | 'summary'>): string {
  const title = host.forTerminal(`${tool === 'run_command' ? '$' : tool} ${summary}`);
  return shortened(title.replace(/\s+/g, ' ').trim(), TITLE_WIDTH);
}

/** One line: the call, and how it ended. */
export function cardLine(host: Host, record: ToolRecord): string {
  const { dim, green, red, yellow } = styleFor(process.stderr);
  const { seq, status, output } = record;
  const lines = output.split('\n');
  const exitCode = Number(EXIT_NOTE.exec(lines[0] ?? '')?.[1] ?? 0);
  const length = count(lines.filter((line) => !line.startsWith(NOTE)).length, 'line');
  const [mark, outcome] =
    status !== 'ok'
      ? [red('✗'), red(status)]
      : exitCode === 0
        ? [green('✓'), dim(length)]
        : [yellow('!'), yellow(`exit ${exitCode}`)];
  return `${mark} ${dim(`#${seq}`)} ${callTitle(host, record)} ${dim('·')} ${outcome}`;
}

/** That line, and the start of the output. Why a call did not go through is always shown. */
export function toolCard(host: Host, record: ToolRecord, previewLines: number): string[] {
  const { dim } = styleFor(process.stderr);
  const lines = host
    .forTerminal(record.output)
    .split('\n')
    .filter((line) => !EXIT_NOTE.test(line))
    .map((line) => (line.startsWith(NOTE) ? line.slice(NOTE.length) : line));
  const shown = lines.slice(0, Math.max(previewLines, record.status === 'ok' ? 0 : 1));
  const more = previewLines > 0 ? lines.length - shown.length : 0;
  return [
    cardLine(host, record),
    ...shown.map((line) => `  ${shortened(line, PREVIEW_WIDTH)}`),
    ...(more > 0 ? [dim(`  … ${more} more: /raw ${record.seq}`)] : []),
  ];
}

function shortened(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}
