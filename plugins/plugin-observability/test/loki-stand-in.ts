import { httpServer } from '@aic/test-kit/http-server';

const SELECTOR = /^\{(\w+)="([^"]*)"\}((?: \|= "[^"]*")*)$/;

/** Loki as its HTTP API's docs describe it, for a selector of one label and any `|=` filters. Times are BigInt nanoseconds. */
export function lokiStandIn(streams) {
  return httpServer(({ url, headers }, response) => {
    const { pathname, searchParams: given } = new URL(url, 'http://loki');
    const refuse = (status, text) => response.writeHead(status, { 'content-type': 'text/plain' }).end(`${text}\n`);
    const answer = (data) => response.end(JSON.stringify({ status: 'success', data }));
    if (!headers['x-scope-orgid']) return refuse(401, 'no org id');
    if (pathname === '/loki/api/v1/labels')
      return answer([...new Set(streams.flatMap(({ labels }) => Object.keys(labels)))]);
    const label = /^\/loki\/api\/v1\/label\/(\w+)\/values$/.exec(pathname)?.[1];
    if (label) return answer([...new Set(streams.flatMap(({ labels }) => labels[label] ?? []))]);
    if (pathname !== '/loki/api/v1/query_range') return refuse(404, '404 page not found');

    const [start, end, limit] = [
      BigInt(given.get('start')),
      BigInt(given.get('end')),
      Number(given.get('limit') ?? 100),
    ];
    if (limit > 5000) return refuse(400, 'max entries limit per query exceeded');
    if (given.get('query').startsWith('count_over_time')) {
      const values = [0, 1, 2].map((step) => [Number(start / 1_000_000_000n) + step * given.get('step'), `${step}`]);
      return answer({ resultType: 'matrix', result: [{ metric: { app: 'api' }, values }] });
    }
    const [, name, value, filters] = SELECTOR.exec(given.get('query')) ?? [];
    if (!name) return refuse(400, 'parse error at line 1, col 1: syntax error: unexpected IDENTIFIER');
    const words = [...filters.matchAll(/"([^"]*)"/g)].map(([, word]) => word);
    const backward = given.get('direction') !== 'forward';
    const entries = streams
      .filter(({ labels }) => labels[name] === value)
      .flatMap(({ labels, lines }) => lines.map(([at, text]) => ({ labels, at, text })))
      .filter(({ at, text }) => at >= start && at < end && words.every((word) => text.includes(word)))
      .sort((a, b) => Number(backward ? b.at - a.at : a.at - b.at))
      .slice(0, limit);
    const result = [...new Set(entries.map(({ labels }) => labels))].map((stream) => ({
      stream,
      values: entries.filter(({ labels }) => labels === stream).map(({ at, text }) => [`${at}`, text]),
    }));
    return answer({ resultType: 'streams', result, stats: {} });
  });
}
