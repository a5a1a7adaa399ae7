import { HOOKS, type ContributionKind, type Contributions, type PluginManifest } from '@aic/plugin-sdk';
import { Ajv } from 'ajv';
import { systemReason } from '../config/system-error.ts';
import { idOf } from '../registry/registry.ts';
import type { Services } from '../registry/services.ts';
import { shapeProblems } from './definition-shapes.ts';
import { tryErrorRule, tryFindingRule } from './try-examples.ts';

const KINDS = Object.keys(HOOKS) as ContributionKind[];

type Trials = { [Kind in ContributionKind]?: (definition: Contributions[Kind]) => string[] | Promise<string[]> };

async function definitionsOf<Kind extends ContributionKind>(
  { registry }: Services,
  plugin: string,
  kind: Kind,
): Promise<Contributions[Kind][]> {
  return (await registry.list(kind)).filter((entry) => entry.plugin === plugin).map(({ definition }) => definition);
}

/** The ids of one plugin's definitions, by kind. */
export async function contributionsOf(services: Services, plugin: string): Promise<Record<string, string[]>> {
  const found: Record<string, string[]> = {};
  for (const kind of KINDS) {
    const definitions = await definitionsOf(services, plugin, kind);
    if (definitions.length > 0) found[kind] = definitions.map((definition) => String(idOf(definition)));
  }
  return found;
}

/** Where one plugin's definitions break the contract. It runs their examples, and no probe, tool or service. */
export async function checkContributions(
  services: Services,
  plugin: string,
  manifest: PluginManifest,
): Promise<string[]> {
  const trials = await trialsFor(services, plugin, manifest);
  const checkKind = async <Kind extends ContributionKind>(kind: Kind, trial: Trials[Kind]): Promise<string[]> => {
    const problems: string[] = [];
    for (const definition of await definitionsOf(services, plugin, kind)) {
      const found = shapeProblems(kind, definition);
      try {
        if (found.length === 0) found.push(...((await trial?.(definition)) ?? []));
      } catch (error) {
        found.push(systemReason(error));
      }
      problems.push(...found.map((problem) => `${String(idOf(definition))}: ${problem}`));
    }
    return problems;
  };
  return (await Promise.all(KINDS.map((kind) => checkKind(kind, trials[kind])))).flat();
}

async function trialsFor(services: Services, plugin: string, { errorRulePrograms }: PluginManifest): Promise<Trials> {
  const probes = (await services.registry.list('probes')).map(({ definition }) => definition.id);
  // A fact source may give facts under ids of its own.
  const namesOwnFacts = (await definitionsOf(services, plugin, 'factSources')).length > 0;
  return {
    findingRules: (rule) => [
      ...(rule.needs.length === 0 ? ['needs must name a probe'] : []),
      ...rule.needs
        .filter((id) => !namesOwnFacts && !probes.includes(id))
        .map((id) => `it needs ${id}, which is no probe`),
      ...tryFindingRule(rule),
    ],
    async errorRules(rule) {
      const isLoaded = !errorRulePrograms || rule.programs?.every((name) => errorRulePrograms.includes(name));
      return [
        ...(isLoaded ? [] : ['its programs must all be in aic.errorRulePrograms']),
        ...(await tryErrorRule(services.paths.install, rule)),
      ];
    },
    tools: (tool) => ('parameters' in tool ? schemaProblems(tool.parameters) : []),
    configSections: ({ schema }) => schemaProblems(schema),
  };
}

function schemaProblems(schema: Record<string, unknown>): string[] {
  new Ajv({ strict: false, validateFormats: false }).compile(schema);
  return schema.type === 'object' ? [] : ['its schema must have the type "object"'];
}
