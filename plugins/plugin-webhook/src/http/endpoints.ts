import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { Source } from '../alerts/alert.ts';
import { parseAlerts } from '../alerts/parse-alerts.ts';
import type { Intake } from '../intake/intake.ts';
import type { Refusal } from '../refusal.ts';
import { authenticate } from './authenticate.ts';
import { BodyReader } from './body-reader.ts';

const SOURCES = new Map<string, Source>([
  ['/webhook', 'generic'],
  ['/webhook/alertmanager', 'alertmanager'],
  ['/webhook/grafana', 'grafana'],
  ['/webhook/pagerduty', 'pagerduty'],
]);

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export function endpoints(intake: Intake, secret: string | undefined): Handler {
  const bodies = new BodyReader();

  async function deliver(source: Source, request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const body = await bodies.read(request, () => request.headers.expect && response.writeContinue());
      if (!body) return;
      authenticate(secret, request.headers, body);
      const alerts = parseAlerts(source, body);
      const counts = await intake.accept(source, alerts);
      reply(response, alerts.length > 0 ? 202 : 200, counts);
    } catch (error) {
      const refusal = await intake.noteRefusal(source, error);
      request.resume();
      reply(response, refusal.status, { error: refusal.message }, headersFor(refusal));
    }
  }

  return async (request, response) => {
    const { method = '', url = '' } = request;
    const path = url.split('?', 1).join().replace(/\/$/, '');
    const source = SOURCES.get(path);
    if (path === '/health' && ['GET', 'HEAD'].includes(method)) {
      response.writeHead(200, { 'content-type': 'text/plain', server: 'aicd' }).end('ok');
    } else if (!source) {
      reply(response, 404, { error: `Post alerts to one of ${[...SOURCES.keys()].join(', ')}.` });
    } else if (!['POST', 'PUT'].includes(method)) {
      reply(response, 405, { error: 'Use POST.' }, { allow: 'POST, PUT' });
    } else {
      await deliver(source, request, response);
    }
  };
}

/** Some clients send their password only after a challenge. */
function headersFor({ status }: Refusal): OutgoingHttpHeaders {
  return status === 401 ? { 'www-authenticate': 'Basic realm="aicd", Bearer' } : {};
}

function reply(response: ServerResponse, status: number, body: object, headers: OutgoingHttpHeaders = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(`${JSON.stringify(body)}\n`);
}
