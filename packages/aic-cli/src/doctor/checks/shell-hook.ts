import type { Context } from '@aic/engine/config/context';
import type { DoctorCheck } from '@aic/plugin-sdk';
import { inspectHooks, installHooks } from '../../setup/install-hooks.ts';
import { loginFileWithoutBashrc, SHELLS, userShell } from '../../setup/shells.ts';

export function shellHookCheck(context: Context): DoctorCheck {
  return {
    id: 'shell_hook',
    name: 'Shell hook',
    run() {
      // The shell that people work in is often not their login shell.
      const hooked = SHELLS.map((shell) => ({ shell, ...inspectHooks(context, shell) })).filter(
        ({ state }) => state !== 'absent',
      );
      if (hooked.length === 0) {
        const remedy = `Run \`aic init ${userShell(context) ?? SHELLS.join('|')}\`.`;
        return {
          status: 'warn',
          detail: 'None is installed, so aic sees only what is piped to it or run by it.',
          remedy,
        };
      }
      const stale = hooked.filter(({ state }) => state === 'stale');
      if (stale.length > 0) {
        const files = stale.map(({ rcFile }) => rcFile).join(', ');
        return {
          status: 'warn',
          detail: `The hooks that ${files} loads are missing, or are another version's.`,
          remedy: 'Run `aic doctor --fix`, and open a new shell.',
          fix() {
            for (const { shell, setup } of stale) installHooks(context, shell, setup);
            return `Rewrote the hooks of ${files}. Open a new shell.`;
          },
        };
      }
      const detail = `Installed in ${hooked.map(({ rcFile, setup }) => `${rcFile} (${setup})`).join(', ')}.`;
      const loginFile = hooked.some(({ shell }) => shell === 'bash') ? loginFileWithoutBashrc(context) : undefined;
      if (loginFile === undefined) return { status: 'pass', detail };
      return {
        status: 'warn',
        detail: `${detail} A login bash does not read it.`,
        remedy: `Add to ${loginFile}: source ~/.bashrc`,
      };
    },
  };
}
