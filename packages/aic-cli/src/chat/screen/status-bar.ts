import { size } from '@aic/plugin-sdk/terminal/amounts';
import { formatUsd } from '@aic/engine/llm/usage/totals';
import type { DiskGauge, Gauge, MonitorStatus } from '@aic/engine/monitor/status';
import type { Level } from '@aic/plugin-sdk';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { rowWidth } from './row-width.ts';

const BARS = '▁▂▃▄▅▆▇█';
const SPARK_LENGTH = 5;
const ARROWS = { rising: '↑', falling: '↓', steady: '' };
/** Severity must show without colour too. */
const MARKS = { normal: '', warn: '! ', crit: '!! ' };
/** In a narrow window, the lowest go first. */
const WORTH = { normal: 1, warn: 3, crit: 4 };

export interface ChatStatus {
  badges: readonly string[];
  host: MonitorStatus | undefined;
  spent: { tokens: number; costUsd: number };
  alertsArmed: boolean;
}

interface Segment {
  level: Level;
  text: string;
  /** For when there is room. */
  longText?: string;
  worth?: number;
}

/** One row. To fit, it gives up the sparklines, and then what is healthy. */
export function statusBar({ badges, host, spent, alertsArmed }: ChatStatus, width: number): string {
  const { dim, red, yellow } = styleFor(process.stderr);
  const paint = { normal: dim, warn: yellow, crit: red };
  const segments: Segment[] = [
    ...(host?.deadMounts.map((mount): Segment => ({ level: 'crit', text: `${mount} hung` })) ?? []),
    ...(host ? [gauge('cpu', host.cpu), gauge('mem', host.memory)] : []),
    ...(host?.disk ? [disk(host.disk)] : []),
    ...(alertsArmed ? [] : [{ level: 'normal', text: 'alerts off', worth: 0 } as const]),
    ...(spent.tokens > 0 ? [spending(spent)] : []),
  ];
  const row = (isLong: boolean): string =>
    [
      ...badges.map(red),
      ...segments.map(({ level, text, longText = text }) => paint[level](MARKS[level] + (isLong ? longText : text))),
    ].join(dim(' · '));

  if (rowWidth(row(true)) <= width) return row(true);
  const worthOf = ({ level, worth = WORTH[level] }: Segment): number => worth;
  for (const segment of segments.toSorted((a, b) => worthOf(a) - worthOf(b)).slice(0, -1)) {
    if (rowWidth(row(false)) > width) segments.splice(segments.indexOf(segment), 1);
  }
  return row(false);
}

function gauge(name: string, reading: Gauge): Segment {
  const text = `${name} ${Math.round(reading.percent)}%`;
  const arrow = ARROWS[reading.trend];
  return { level: reading.level, text: text + arrow, longText: `${text} ${sparkline(reading)}${arrow}` };
}

function disk(reading: DiskGauge): Segment {
  const { level, mount, freeBytes, exhaustion, trend } = reading;
  const free = `${shortSize(freeBytes)} free`;
  const estimate = exhaustion ? ` · ~${shortTime(exhaustion.secs)}→${exhaustion.until}` : '';
  const where = mount === '/' || (level === 'normal' && !exhaustion) ? '' : `${mount} `;
  return {
    level,
    text: `disk ${free}${estimate}`,
    longText: `disk ${where}${free} ${sparkline(reading)}${ARROWS[trend]}${estimate}`,
    worth: WORTH[level] + (exhaustion ? 1.5 : 0),
  };
}

function spending({ tokens, costUsd }: ChatStatus['spent']): Segment {
  const amount = tokens < 1000 ? String(tokens) : `${(tokens / 1000).toFixed(tokens < 10_000 ? 1 : 0)}k`;
  return { level: 'normal', text: `${amount} tok${costUsd > 0 ? ` ${formatUsd(costUsd)}` : ''}`, worth: 2 };
}

function sparkline({ history }: Gauge): string {
  const barOf = (percent: number): string => BARS.charAt(Math.min(BARS.length - 1, (percent * BARS.length) / 100));
  return history.slice(-SPARK_LENGTH).map(barOf).join('');
}

function shortSize(bytes: number): string {
  return size(bytes).replace(/ (\w)B?/, (_, unit: string) => unit.toUpperCase());
}

function shortTime(secs: number): string {
  return secs < 90 ? `${Math.round(secs)}s` : `${Math.round(secs / 60)}m`;
}
