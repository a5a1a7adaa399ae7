import { AicError } from '@aic/plugin-sdk';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import type { Services } from '../registry/services.ts';
import type { FailureKind, ProviderFailure } from './failure.ts';
import { proxyVariable } from '../effects/http/proxy.ts';
import { addressOf, settingOf, type Provider } from './provider/provider.ts';

const SHOWN_REASON_CHARS = 400;
const ANOTHER = 'choose another provider with --provider';

/** The failure as the user sees it: the provider, what happened, the provider's own reason, and the next step. */
export function describeFailure(services: Services, provider: Provider, failure: ProviderFailure): AicError {
  const [what, hint] = wording(provider, failure)[failure.kind];
  const status = failure.details.status === undefined ? '' : ` (HTTP ${failure.details.status})`;
  // Servers quote the key that they refused. It is redacted before the text is shortened, which could cut it in two.
  const reason = services.redactor.hideSecrets(stripEscapes(failure.message)).replace(/\s+/g, ' ').trim();
  const shown = reason.length > SHOWN_REASON_CHARS ? `${reason.slice(0, SHOWN_REASON_CHARS)}…` : reason;
  const message = `Provider "${provider.name}" ${what}${status}${shown ? `: ${shown}` : '.'}`;
  return new AicError(`llm.${failure.kind}`, message, { hint: hint + proxyHint(services, provider, failure) });
}

function wording(provider: Provider, { details }: ProviderFailure): Record<FailureKind, [what: string, hint: string]> {
  const setting = (key: string): string => settingOf(provider.name, key);
  const address = addressOf(provider);
  const wait = details.retryAfterMs ? ` and asks for a wait of ${duration(details.retryAfterMs)}` : '';
  const later = `Try again later, or ${ANOTHER}.`;
  return {
    auth: [
      provider.settings.api_key ? 'refused the API key' : 'refused a request without an API key',
      `Run aic config, or check ${setting('api_key')} and that it may use ${provider.model}.`,
    ],
    'not-found': [
      `has no model ${provider.model} at ${address}`,
      `Check ${setting('model')} and ${setting('endpoint')}. Models get retired, and a local one must be pulled first.`,
    ],
    quota: ['says that the account is out of credit', `Check the account's billing, or ${ANOTHER}.`],
    'rate-limited': [`is limiting requests${wait}`, later],
    'context-overflow': [
      `cannot take a prompt this long with ${provider.model}`,
      `Send less, or set ${setting('context_tokens')} (now ${provider.contextTokens}) to what the model really takes.`,
    ],
    'tools-unsupported': [`cannot call tools with ${provider.model}`, `Change ${setting('model')}, or ${ANOTHER}.`],
    'bad-tool-call': ['made a tool call that is not valid', `Ask again, or change ${setting('model')}.`],
    rejected: ['rejected the request', `Check ${setting('model')} and ${setting('provider_type')}.`],
    redirected: [
      'redirected the request, and aic sends a key only to the configured address',
      `If you trust the new address, put it in ${setting('endpoint')}.`,
    ],
    'server-error': [`failed${wait}`, later],
    unreachable: [
      `cannot be reached at ${address}`,
      `Check that the server is running, the network, and ${setting('endpoint')}.`,
    ],
    disconnected: ['was cut off before its answer was complete', later],
    timeout: [
      `timed out after ${provider.timeoutSecs} s`,
      `If the model is just slow, raise llm.request_timeout_secs. Otherwise ${ANOTHER}.`,
    ],
    'too-large': ['sent a response that is too large', `Check ${setting('model')}: it may be repeating itself.`],
    'bad-response': [
      `sent something other than a model's answer from ${address}`,
      `Check ${setting('endpoint')} and ${setting('provider_type')}.`,
    ],
    filtered: ['declined to answer', `Ask in other words, or ${ANOTHER}.`],
    'empty-answer': ['gave an empty answer', `Try again, or change ${setting('model')}.`],
    'cli-missing': [`cannot start ${address}`, `Install it, or put its full path in ${setting('cli_path')}.`],
    'cli-failed': ['failed', `Run ${address} yourself, to see that it works and is logged in.`],
  };
}

function proxyHint({ env }: Services, provider: Provider, { kind }: ProviderFailure): string {
  if (provider.type === 'CliBackend' || !['unreachable', 'server-error', 'bad-response'].includes(kind)) return '';
  const variable = proxyVariable(env, provider.url);
  return variable ? ` ${variable} is set: check the proxy, or list ${provider.url.hostname} in NO_PROXY.` : '';
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} minutes` : `${Math.round(seconds / 3600)} hours`;
}
