import type { Host, OpenTools } from '@aic/plugin-sdk';
import { isOn } from '../config/switches.ts';
import type { Services } from '../registry/services.ts';
import { ToolPipeline } from '../tools/tool-pipeline.ts';

export async function openTools(services: Services, host: Host, names: readonly string[]): Promise<OpenTools> {
  const pipeline = new ToolPipeline(services, { host, lent: names, readOnly: isOn(services.env, 'AIC_AGENT_NO_RUN') });
  return {
    descriptions: await pipeline.descriptions(),
    async call(name, input, signal) {
      // The caller's turns cannot be seen from here, and it may stay for days: no call is answered from an earlier one.
      pipeline.startTurn();
      const { status, text, corr } = await pipeline.call(name, input, signal);
      await services.redactor.saveAliases();
      return { status, text, corr };
    },
  };
}
