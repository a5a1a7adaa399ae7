import { pluginMismatches } from '@aic/engine/registry/config-sections';
import type { Services } from '@aic/engine/registry/services';
import type { DoctorCheck } from '@aic/plugin-sdk';

export function pluginsCheck({ registry }: Services): DoctorCheck {
  return {
    id: 'plugins',
    name: 'Plugins',
    async run() {
      // This compiles their schemas, which may fail.
      await pluginMismatches(registry, {});
      const problems = await registry.findProblems();
      if (problems.length === 0) return { status: 'pass', detail: 'None is broken.' };
      return {
        status: 'fail',
        detail: problems.map(({ plugin, reason }) => `${plugin} is skipped: ${reason}.`).join(' '),
        remedy: `Update or remove ${problems.map(({ plugin }) => plugin).join(', ')}.`,
      };
    },
  };
}
