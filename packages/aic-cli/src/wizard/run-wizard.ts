import type { Context } from '@aic/engine/config/context';
import type { ProviderConfig } from '@aic/engine/config/sections/llm';
import type { ConfigChange } from '@aic/engine/store/write-config';
import { askProvider } from './ask-provider.ts';
import { ownPresets, PRESETS } from './presets.ts';
import type { Choice, Questions } from './questions.ts';

const AFTER_FAILURE: Choice<'edit' | 'save' | 'quit'>[] = [
  { name: 'Change the answers and test again', value: 'edit' },
  { name: 'Save them anyway', value: 'save' },
  { name: 'Quit without saving', value: 'quit' },
];

/** Asks, and returns the changes to make; undefined if the user gave up. It writes nothing itself. */
export async function runWizard(
  ask: Questions,
  { config: { llm = {} }, env }: Context,
  works: (name: string, settings: ProviderConfig) => Promise<boolean>,
): Promise<ConfigChange[] | undefined> {
  const providers = new Map(Object.entries(llm.providers ?? {}));
  const presets = [...PRESETS, ...ownPresets(providers)];
  const preset = await ask.choose(
    'Which provider should aic ask?',
    presets.map((value) => ({ name: value.label, value, description: value.note })),
    presets.find(({ name }) => name !== undefined && name === llm.default_provider),
  );
  const name = preset.name ?? (await ask.text('A name for it', 'custom', checkName));
  const saved = providers.get(name) ?? {};

  let settings = await askProvider(ask, env, preset, saved);
  while (!(await works(name, settings))) {
    const next = await ask.choose('What now?', AFTER_FAILURE);
    if (next === 'quit') return undefined;
    if (next === 'save') break;
    settings = await askProvider(ask, env, preset, settings);
  }

  const lang = await ask.text('Language of the answers (auto follows your locale)', llm.lang ?? 'auto');
  // A lone provider is the default without being named, and must be named once it has company.
  const usual = providers.size === 1 ? [...providers.keys()][0] : llm.default_provider;
  const keepsUsual =
    usual !== undefined &&
    usual !== name &&
    providers.has(usual) &&
    !(await ask.confirm(`Use ${name} by default, in place of ${usual}?`));

  return [
    ...differences(['llm'], llm, { default_provider: keepsUsual ? usual : name, lang }),
    ...differences(['llm', 'providers', name], saved, settings),
  ];
}

function differences(table: string[], before: Record<string, unknown>, after: Record<string, unknown>): ConfigChange[] {
  return Object.entries(after)
    .filter(([key, value]) => value !== before[key])
    .map(([key, value]) => [[...table, key], value]);
}

function checkName(name: string): true | string {
  return /^[A-Za-z0-9][\w-]*$/.test(name) || 'Use letters, digits, dashes and underscores.';
}
