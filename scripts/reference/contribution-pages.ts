import { coreCommands } from '@aic/cli/chat/slash/core-commands';
import type { Registry } from '@aic/engine/registry/registry';
import type { Probe, Tool } from '@aic/plugin-sdk';
import { code, codes, origin, page, prose, table } from './markdown.ts';

export async function probesPage(registry: Registry): Promise<string> {
  const rows = (await registry.list('probes')).map(({ plugin, definition: probe }) => [
    code(probe.id),
    prose(probe.summary),
    probe.topics.join(', '),
    platformsOf(probe),
    probe.deep ? 'yes' : '',
    origin(plugin),
  ]);
  return page(
    'Probes',
    'What [`aic diagnose`](../diagnose.md) looks at. A deep probe runs only for a symptom about one of its topics, or through `aic probes run ID`.',
    table(['Id', 'Looks at', 'Topics', 'Platforms', 'Deep', 'From'], rows),
  );
}

export async function findingRulesPage(registry: Registry): Promise<string> {
  const rows = (await registry.list('findingRules')).map(({ plugin, definition: rule }) => [
    code(rule.id),
    prose(rule.examples.fires[0]?.name),
    codes(rule.needs),
    String(rule.threshold ?? ''),
    origin(plugin),
  ]);
  return page(
    'Finding rules',
    'What [`aic diagnose`](../diagnose.md) can find. `[diagnose.thresholds]` sets a threshold by rule id. A rule that uses one and lists none here fires from 90%.',
    table(['Id', 'An example that fires', 'Probes', 'Threshold', 'From'], rows),
  );
}

export async function errorRulesPage(registry: Registry): Promise<string> {
  const rules = (await registry.list('errorRules')).map(({ definition }) => definition);
  const familyOf = ({ id }: { id: string }): string => id.replace(/\..*/, '');
  const sections = [...new Set(rules.map(familyOf))].sort().flatMap((family) => {
    const rows = rules
      .filter((rule) => familyOf(rule) === family)
      .map(({ id, examples }) => [code(id), code(examples.fires[0].command ?? ''), code(examples.fires[0].fix)]);
    return [`## ${family}`, table(['Id', 'An example that fails', 'Its first fix'], rows)];
  });
  return page(
    'Error rules',
    'The failures that aic [explains offline](../fixes.md). The id is the `rule_id` of `aic --json`. Where no fix is shown, that example gets only a cause.',
    ...sections,
  );
}

export async function toolsPage(registry: Registry): Promise<string> {
  const rows = (await registry.list('tools')).map(({ plugin, definition }) => [
    code(definition.name),
    ...describeTool(definition),
    origin(plugin),
  ]);
  return page(
    'Tools',
    'What a model may call in a [chat](../chat.md), in the words that it is given. A read runs unasked, and a change asks each time.',
    table(['Name', 'Effect', 'Arguments', 'Description', 'From'], rows),
  );
}

export async function slashCommandsPage(registry: Registry): Promise<string> {
  const own = coreCommands(() => []).map((definition) => ({ plugin: null, definition }));
  const rows = [...own, ...(await registry.list('slashCommands'))].map(({ plugin, definition: command }) => [
    code(`/${command.name} ${command.usage}`.trim()),
    codes(command.aliases?.map((alias) => `/${alias}`)),
    prose(command.summary),
    origin(plugin),
  ]);
  return page(
    'Slash commands',
    'What you can type in a [chat](../chat.md), besides a question.',
    table(['Command', 'Also', 'Does', 'From'], rows),
  );
}

function platformsOf({ sources }: Probe): string {
  const platforms = sources.flatMap(({ platform }) => (platform ? [platform] : ['linux', 'darwin']));
  return [platforms.includes('linux') && 'Linux', platforms.includes('darwin') && 'macOS'].filter(Boolean).join(', ');
}

function describeTool(tool: Tool): string[] {
  if (!('parameters' in tool)) return ['by tool', '', 'Stands for tools that are found when a chat starts.'];
  const effect = 'effect' in tool ? tool.effect : 'by [policy](../policy.md)';
  const note = 'unlisted' in tool && tool.unlisted ? ' (No chat is offered this one.)' : '';
  return [effect, codes(Object.keys(tool.parameters.properties ?? {})), prose(tool.description) + note];
}
