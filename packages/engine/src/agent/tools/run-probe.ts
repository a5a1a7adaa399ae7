import type { FunctionTool } from '@aic/plugin-sdk';
import { collectFacts } from '../../diagnostics/collect/collect-facts.ts';
import { evidenceMarkdown } from '../../diagnostics/report/evidence.ts';
import { presentableResult } from '../../diagnostics/report/presentable.ts';
import type { Services } from '../../registry/services.ts';
import { parameters } from './parameters.ts';

export function runProbeTool(services: Services, ids: readonly string[]): FunctionTool<{ id: string }> {
  return {
    name: 'run_probe',
    description: `Runs one probe: ${ids.join(' ')}`,
    parameters: parameters({ id: 'string' }, 'id'),
    effect: 'read',
    async run({ id }, { signal }) {
      const results = await collectFacts(services, { ids: [id], signal });
      return evidenceMarkdown(results.map((result) => presentableResult(services, result)));
    },
  };
}
