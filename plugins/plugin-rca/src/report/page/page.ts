import type { Evidence } from '../../store/records.ts';
import { beginningOf } from '../../timeline/incident-range.ts';
import type { Moment } from '../../timeline/read-timeline.ts';
import { utcTime } from '../../times.ts';
import { endOf } from '../impact.ts';
import type { Case, Claim, PostMortem, Section } from '../post-mortem.ts';
import { chart, shortNumber } from './chart.ts';
import { Html, markup } from './html.ts';
import { seriesIn } from './series.ts';
import { STYLES } from './styles.ts';

const MAX_LINES_UNFOLDED = 12;

/** One file, with no script, that loads nothing. */
export function toHtml({ title, particulars, sections, timeline, appendix }: PostMortem, found: Case): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Post-mortem: ${title}</title>
<style>${new Html(STYLES)}</style>
</head>
<body>
<h1>Post-mortem: ${title}</h1>
<p class="faint">${particulars.join(' · ')}</p>
${sections.map(section)}${charts(found)}
<h2>Timeline</h2>
<table><thead><tr><th>UTC</th><th>Kind</th><th>What happened</th></tr></thead><tbody>
${timeline.map(row)}</tbody></table>
<h2>Appendix: evidence</h2>
${appendix.map(exhibit)}</body>
</html>
`.markup;
}

function section({ heading, prose = [], list = [] }: Section): Html {
  const paragraph = prose.length > 0 ? markup`<p>${prose.map(claim)}</p>` : '';
  const items = list.length > 0 ? markup`<ul>${list.map((item) => markup`<li>${claim(item)}</li>`)}</ul>` : '';
  return markup`<h2>${heading}</h2>\n${paragraph}${items}\n`;
}

function claim({ label, text, cites }: Claim): Html {
  return markup`${label ? markup`<strong>${label}:</strong> ` : ''}${text}${citations(cites)} `;
}

function citations(ids: readonly string[]): Html[] {
  return ids.map((id) => markup`&nbsp;<a class="cite" href="#${id}">[${id}]</a>`);
}

function charts(found: Case): Html | string {
  const all = seriesIn(found.entries);
  if (all.length === 0) return '';
  const times = all.flatMap(({ points }) => [points[0], points.at(-1)]).flatMap((point) => point?.time ?? []);
  const began = Date.parse(beginningOf(found.incident));
  const end = endOf(found);
  const impact = { from: began, to: end ? Date.parse(end.at) : Math.max(began, ...times) };
  const axis = { from: Math.min(impact.from, ...times), to: Math.max(impact.to, ...times) };
  const figures = all.map((series) => {
    const peak = `peak ${shortNumber(series.peak.value)} at ${utcTime(series.peak.time).slice(11, 16)}`;
    return markup`<figure><figcaption><strong>${series.name}</strong> <span class="faint">${peak}</span>${citations(series.cites)}</figcaption>
${chart(series, axis, impact)}</figure>\n`;
  });
  return markup`<h2>Metrics</h2>
<p class="faint">From the recorded snapshots. The impact is shaded, and times are UTC.</p>
<div class="charts">${figures}</div>`;
}

function row({ at, kind, text, detail, evidence }: Moment): Html {
  const words = kind === 'command' ? markup`<code>${text}</code>` : text;
  const aside = detail ? markup` <span class="faint">${detail}</span>` : '';
  return markup`<tr class="${kind}"><td class="faint">${utcTime(at)}</td><td class="faint">${kind}</td>
<td>${words}${aside}${citations(evidence ? [evidence] : [])}</td></tr>\n`;
}

function exhibit({ id, at, kind, title, source, body }: Evidence): Html {
  const unfolded = body.split('\n').length <= MAX_LINES_UNFOLDED ? markup` open` : '';
  const origin = [`${utcTime(at)} UTC`, kind, source].filter(Boolean).join(' · ');
  return markup`<details id="${id}"${unfolded}><summary><strong>[${id}] ${title}</strong> <span class="faint">${origin}</span></summary>
${body === '' ? '' : markup`<pre>\n${body}</pre>`}</details>\n`;
}
