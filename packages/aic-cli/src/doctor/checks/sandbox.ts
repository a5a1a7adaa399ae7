import type { Context } from '@aic/engine/config/context';
import { describeSandbox, sandboxSupport } from '@aic/engine/sandbox/support';
import type { DoctorCheck } from '@aic/plugin-sdk';

export function sandboxCheck(context: Context): DoctorCheck {
  return {
    id: 'sandbox',
    name: 'Sandbox',
    run() {
      const support = sandboxSupport(context);
      if (support.mechanism !== null) {
        return { status: 'pass', detail: `${describeSandbox(support)}. \`aic sandbox test\` tries it out.` };
      }
      return {
        status: 'warn',
        detail: `${support.reason} Each of a model's commands asks first.`,
        remedy: support.hint,
      };
    },
  };
}
