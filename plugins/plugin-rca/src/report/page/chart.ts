import { utcTime } from '../../times.ts';
import { markup, type Html } from './html.ts';
import type { Series } from './series.ts';

const [WIDTH, HEIGHT] = [400, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 392, 8, 128];
const MAX_DOTS = 40;
const DAY_MS = 24 * 60 * 60 * 1000;

export interface Span {
  from: number;
  to: number;
}

/** A line over `axis`, with the time of the `impact` shaded. */
export function chart({ name, points, peak, top }: Series, axis: Span, impact: Span): Html {
  const length = Math.max(axis.to - axis.from, 1);
  const x = (time: number): number => round(LEFT + ((time - axis.from) / length) * (RIGHT - LEFT));
  const y = (value: number): number => round(BOTTOM - (Math.max(value, 0) / top) * (BOTTOM - TOP));
  const clock = (time: number): string => utcTime(time).slice(length > DAY_MS ? 5 : 11, length < 300_000 ? 19 : 16);

  const grid = [0, top / 2, top].map(
    (value) => markup`<line class="grid" x1="${LEFT}" x2="${RIGHT}" y1="${y(value)}" y2="${y(value)}"/>
<text x="${LEFT - 6}" y="${y(value) + 4}" text-anchor="end">${shortNumber(value)}</text>`,
  );
  const times = ['start', 'middle', 'end'].map((anchor, index) => {
    const time = axis.from + (length * index) / 2;
    return markup`<text x="${x(time)}" y="${HEIGHT - 6}" text-anchor="${anchor}">${clock(time)}</text>`;
  });
  const dots = (points.length <= MAX_DOTS ? points : [peak]).map(
    ({ time, value }) =>
      markup`<circle cx="${x(time)}" cy="${y(value)}" r="2.5"><title>${utcTime(time)} UTC: ${value}</title></circle>`,
  );
  const shaded = Math.max(round(x(impact.to) - x(impact.from)), 2);
  return markup`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${name} over time">
<rect class="impact" x="${x(impact.from)}" y="${TOP}" width="${shaded}" height="${BOTTOM - TOP}"/>${grid}${times}
<polyline points="${points.map(({ time, value }) => `${x(time)},${y(value)}`).join(' ')}"/>${dots}</svg>`;
}

export function shortNumber(value: number): string {
  return value.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}
