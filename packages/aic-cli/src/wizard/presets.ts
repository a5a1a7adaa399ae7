import type { ProviderConfig } from '@aic/engine/config/sections/llm';
import type { ProviderType } from '@aic/engine/llm/provider/provider';
import { providerType } from '@aic/engine/llm/provider/resolve-provider';
import { VENDORS } from '@aic/engine/llm/provider/vendors';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';

export interface Preset {
  label: string;
  /** The provider's name in the config. Without one, the user is asked. */
  name?: string;
  type: ProviderType;
  endpoint?: string;
  model?: string;
  program?: string;
  /** Where the vendor's own tools keep the key. */
  keyVariable?: string;
  note?: string;
}

export const PRESETS: readonly Preset[] = [
  hosted('OpenAI', 'OpenAiCompatible', 'OPENAI_API_KEY'),
  hosted('Anthropic', 'Anthropic', 'ANTHROPIC_API_KEY'),
  hosted('Groq', 'Groq', 'GROQ_API_KEY'),
  {
    label: 'Ollama',
    name: 'ollama',
    type: 'OpenAiCompatible',
    endpoint: 'http://localhost:11434/v1',
    model: 'llama3.2',
    note: 'A model on your own machine. `ollama list` shows those that you have.',
  },
  {
    label: 'Another OpenAI-compatible server',
    type: 'OpenAiCompatible',
    note: 'llama.cpp, vLLM, OpenRouter, a gateway…',
  },
  {
    label: 'Claude Code (the claude program)',
    name: 'claude-cli',
    type: 'CliBackend',
    program: 'claude',
    note: 'Uses its login, with its tools switched off.',
  },
  {
    label: 'Kiro (the kiro-cli program)',
    name: 'kiro-cli',
    type: 'CliBackend',
    program: 'kiro-cli',
    note: 'Uses its login. Its own tools cannot be switched off.',
  },
];

/** The providers that the user has named, so that a key or a model can be changed without starting again. */
export function ownPresets(providers: ReadonlyMap<string, ProviderConfig>): Preset[] {
  return [...providers]
    .filter(([name]) => !PRESETS.some((preset) => preset.name === name))
    .map(([name, settings]) => {
      const type = providerType(name, settings) ?? 'OpenAiCompatible';
      // Where the config names no endpoint or model, these are the ones in use.
      const defaults = settings.provider_type && type !== 'CliBackend' ? VENDORS[type] : undefined;
      const label = `${stripEscapes(name)} (in your config)`;
      return { label, name, type, endpoint: defaults?.endpoint, model: defaults?.model };
    });
}

function hosted(label: string, type: keyof typeof VENDORS, keyVariable: string): Preset {
  const { endpoint, model } = VENDORS[type];
  return { label, name: label.toLowerCase(), type, endpoint, model, keyVariable };
}
