import { ProviderFailure, type FailureKind } from './failure.ts';
import { isObject, objectOf, parseJson, textOf } from './json-values.ts';

const MAX_REASON_CHARS = 16_384;
const OVERFLOW =
  /context.(length|size|window|limit)|prompt is too long|input is too long|request.too.large|reduce the length|token count.{0,40}exceeds|maximum prompt length/i;
const QUOTA = /insufficient.(quota|balance|credits)|credit balance|billing_(error|hard_limit)/i;
const NO_TOOLS =
  /(not|n't) support (tool|function)|(tools?|tool use|(tool|function).calling)\W{0,2} (is |are )?(not |un)supported|no endpoints found that support tool|requires --(jinja|enable-auto-tool-choice)/i;
const STATUS_OF_TYPE: [RegExp, number][] = [
  [/authentication|permission|invalid_api_key/, 401],
  [/not_found/, 404],
  [/rate_limit/, 429],
  [/invalid_request/, 400],
];

/** Reads an error body. One that arrives inside a 200 stream has no `status`, and is judged by its own code or type. */
export function classifyError(body: string, details: ProviderFailure['details'] = {}): ProviderFailure {
  const parsed = parseJson(body);
  // Gemini wraps its error in a list.
  const document = objectOf(Array.isArray(parsed) ? parsed[0] : parsed);
  const error = isObject(document.error) ? document.error : document;
  const said = textOf(error.message) || textOf(error.error) || textOf(error.detail) || withoutMarkup(body);
  // OpenRouter says only "Provider returned error", and keeps the cause here.
  const reason = `${said} ${textOf(objectOf(error.metadata).raw)}`.trim().slice(0, MAX_REASON_CHARS);
  const labels = `${textOf(error.type)} ${textOf(error.code)}`;
  const status =
    details.status ??
    [error.status_code, error.code].map(Number).find((code) => code >= 400 && code < 600) ??
    STATUS_OF_TYPE.find(([type]) => type.test(labels))?.[1] ??
    500;
  return new ProviderFailure(kindOf(status, `${labels} ${reason}`), reason, details);
}

function kindOf(status: number, text: string): FailureKind {
  // Gemini answers a wrong key with a 400.
  if (status === 401 || status === 403 || text.includes('API key not valid')) return 'auth';
  if (status === 407) return 'unreachable';
  if (text.includes('tool_use_failed')) return 'bad-tool-call';
  // A rate limit may advise shorter prompts too, but only one that no wait would lift is an overflow.
  if (status === 429 && !/request too large/i.test(text) && !QUOTA.test(text)) return 'rate-limited';
  if (status === 413 || OVERFLOW.test(text)) return 'context-overflow';
  if (status === 402 || QUOTA.test(text)) return 'quota';
  if (NO_TOOLS.test(text)) return 'tools-unsupported';
  if (status === 404 || status === 405) return 'not-found';
  return status === 408 || status >= 500 ? 'server-error' : 'rejected';
}

/** A gateway's error page says all that it has to say in its title. */
function withoutMarkup(body: string): string {
  if (!body.trimStart().startsWith('<')) return body;
  return /<title>([^<]{0,200})/i.exec(body)?.[1] ?? 'a web page';
}
