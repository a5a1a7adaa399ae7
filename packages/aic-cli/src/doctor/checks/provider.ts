import { findProgram } from '@aic/engine/effects/find-program';
import { credentialHeaders } from '@aic/engine/llm/http/credentials';
import { chooseProvider } from '@aic/engine/llm/provider/choose-provider';
import { settingOf } from '@aic/engine/llm/provider/provider';
import { resolveProvider } from '@aic/engine/llm/provider/resolve-provider';
import type { Services } from '@aic/engine/registry/services';
import type { DoctorCheck } from '@aic/plugin-sdk';

export function providerCheck(services: Services): DoctorCheck {
  return {
    id: 'provider',
    name: 'Provider',
    async run() {
      const name = chooseProvider(services);
      if (name === undefined) {
        const detail = 'None is configured, so aic answers from its own rules and nothing leaves this machine.';
        return { status: 'warn', detail, remedy: 'To add a model, run `aic config`.' };
      }
      const provider = resolveProvider(services, name);
      // Throws if the key is missing or cannot be sent.
      if (provider.type !== 'CliBackend') await credentialHeaders(services, provider);
      else if (!findProgram(provider.program, services.env.PATH ?? '', services.paths.configDir)) {
        return {
          status: 'fail',
          detail: `${name} runs ${provider.program}, which was not found.`,
          remedy: `Install it, or put its full path in ${settingOf(name, 'cli_path')}.`,
        };
      }
      return { status: 'pass', detail: `${name} (${provider.type}, ${provider.model}).` };
    },
  };
}
