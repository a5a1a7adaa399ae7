import type { Context } from '../../config/context.ts';
import type { Backend } from '../backend.ts';
import { ProviderFailure } from '../failure.ts';
import type { Message } from '../model.ts';
import type { CliProvider } from '../provider/provider.ts';
import { dialectOf } from './dialects.ts';
import { runCli } from './run-cli.ts';

const SPEAKERS = { system: 'Instructions', user: 'User', assistant: 'Assistant', tool: 'Tool result' };
const HARMLESS_AT = '\uff20';

/** Asks a program that is an agent itself, with as little of its agency as it can be run with. */
export function cliBackend(context: Context, provider: CliProvider): Backend {
  const dialect = dialectOf(provider);
  return {
    async *send({ messages, tools, signal }) {
      if (tools) throw new ProviderFailure('tools-unsupported', 'a CLI backend takes only text.');
      if (dialect.warning) context.warn(dialect.warning);
      const outcome = await runCli(context, provider, { ...dialect, input: promptOf(messages), signal });
      const { text, ...tokens } = dialect.read(outcome);
      yield { type: 'text', text: text.replaceAll(HARMLESS_AT, '@') };
      yield { type: 'end', truncated: false, toolCalls: [], ...tokens };
    },
  };
}

/**
 * It opens with a label, so that it cannot be taken for a slash command. These programs upload the file behind any
 * `@path`, and a log can hold one, so that sign is swapped for its full-width form, and back in the answer.
 */
function promptOf(messages: readonly Message[]): string {
  const prompt = messages.map(({ role, content }) => `${SPEAKERS[role]}:\n${content}\n`).join('\n');
  return prompt.replace(/(?<![A-Za-z0-9])@/g, HARMLESS_AT);
}
