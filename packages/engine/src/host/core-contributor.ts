import type { Contributor } from '../registry/registry.ts';

/** Core goes through the plugins' contract, which shows that the contract is enough. Each kind loads on first use. */
export const coreContributor: Contributor = {
  plugin: null,
  hooks: {
    errorRules: async (query) => (await import('../explain/core-error-rules.ts')).coreErrorRules(query),
    tools: async (query) => (await import('../tools/core-tools.ts')).coreTools(query),
    probes: async (query) => (await import('../diagnostics/core-probes.ts')).coreProbes(query),
    findingRules: async (query) => (await import('../diagnostics/core-finding-rules.ts')).coreFindingRules(query),
  },
};
