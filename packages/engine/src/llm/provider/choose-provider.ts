import { AicError } from '@aic/plugin-sdk';
import type { Context } from '../../config/context.ts';
import { nearNames } from '../../config/nearest-name.ts';

/** The name of the provider to use: the flag's, else `AIC_PROVIDER`, else `default_provider`, else the only one. */
export function chooseProvider({ env, config }: Context, flag?: string): string | undefined {
  const known = Object.keys(config.llm?.providers ?? {});
  if (flag) return checked(flag, '--provider', known);
  if (env.AIC_PROVIDER) return checked(env.AIC_PROVIDER, 'AIC_PROVIDER', known);
  // A default with no providers at all is a config that was never finished, and aic works offline.
  if (known.length === 0) return undefined;
  if (config.llm?.default_provider) return checked(config.llm.default_provider, 'llm.default_provider', known);
  if (known.length === 1) return known[0];
  throw new AicError('llm.no-default-provider', `None of the providers is the default: ${known.join(', ')}.`, {
    hint: 'Choose one with --provider NAME, or for good with: aic config set llm.default_provider NAME',
    exitCode: 2,
  });
}

function checked(name: string, source: string, known: string[]): string {
  if (known.includes(name)) return name;
  const [near] = nearNames(name, known);
  const choices = known.length > 0 ? `The configured providers are: ${known.join(', ')}.` : 'None is configured.';
  throw new AicError('llm.unknown-provider', `${source} names an unknown provider, "${name}". ${choices}`, {
    hint: near ? `Did you mean ${near}?` : 'Run aic config to add it.',
    exitCode: 2,
  });
}
