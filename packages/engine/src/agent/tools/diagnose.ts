import type { FunctionTool } from '@aic/plugin-sdk';
import { changesMarkdown, diagnoseWithChanges } from '../../diagnostics/compare/recent-changes.ts';
import { evidenceMarkdown, findingsMarkdown } from '../../diagnostics/report/evidence.ts';
import type { Services } from '../../registry/services.ts';
import { parameters } from './parameters.ts';

const LINES_EACH = 3;

export function diagnoseTool(services: Services): FunctionTool<{ symptom?: string }> {
  return {
    name: 'diagnose',
    description: 'Checks this whole host, and names its faults and their culprits.',
    // A caller that passes `host` must not take this host's findings for that one's.
    parameters: { ...parameters({ symptom: 'string' }), additionalProperties: false },
    effect: 'read',
    async run({ symptom }, { signal }) {
      const { findings, probes, changes } = await diagnoseWithChanges(services, { symptom, signal });
      const evidence = evidenceMarkdown(probes, LINES_EACH);
      const recent = changes ? `\n${changesMarkdown(changes)}` : '';
      return `${findingsMarkdown(findings)}${recent}\nThe first lines of each probe; run_probe gives the rest.\n\n${evidence}`;
    },
  };
}
