import { resolvePaths } from '@aic/engine/config/paths';
import { AicError } from '@aic/plugin-sdk';
import { Args, Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import type { CaptureSetup } from '../setup/hook-files.ts';
import { installHooks, uninstallHooks, type HookChange } from '../setup/install-hooks.ts';
import { loginFileWithoutBashrc, SHELLS, userShell, type Shell, type Surroundings } from '../setup/shells.ts';
import { warnOnce } from '../ui/notices.ts';

interface InitReport {
  schema_version: 1;
  setup: CaptureSetup | 'none';
  shells: HookChange[];
}

const NEXT_STEP: Record<InitReport['setup'], string> = {
  attach: 'Open a new terminal. When a command fails there, type `aic`.',
  'no-attach': 'Open a new terminal, and run `aic-session` in it when you want output captured.',
  'hook-mode': 'Open a new terminal. Its commands and exit codes are recorded, but not their output.',
  none: 'Terminals that are open now stay as they are.',
};

export class Init extends CoreCommand<InitReport> {
  static override summary = 'Set up your shell, so that aic has the output of a command that fails.';
  static override examples = ['aic init', 'aic init zsh --hook-mode', 'aic init --uninstall'];
  static override args = {
    shell: Args.string({ description: 'The shell to set up, instead of $SHELL.', options: [...SHELLS] }),
  };
  static override flags = {
    'hook-mode': Flags.boolean({ description: 'Record commands and exit codes only, with no wrapper.' }),
    'no-attach': Flags.boolean({ description: 'Load the hooks, but leave it to you to start aic-session.' }),
    uninstall: Flags.boolean({ description: 'Undo it all: for every shell, unless one is named.' }),
  };

  protected async execute(): Promise<InitReport> {
    const { args, flags } = await this.parse(Init);
    // Not the engine: a broken config must not keep anyone from taking aic out of their shell.
    const surroundings = { env: process.env, paths: resolvePaths(process.env, this.config.root) };
    const named = args.shell as Shell | undefined;
    if (flags.uninstall) {
      const shells = (named ? [named] : SHELLS).map((shell) => uninstallHooks(surroundings, shell));
      return { schema_version: 1, setup: 'none', shells };
    }

    const shell = named ?? userShell(surroundings) ?? unknownShell(surroundings);
    const setup = flags['hook-mode'] ? 'hook-mode' : flags['no-attach'] ? 'no-attach' : 'attach';
    const change = installHooks(surroundings, shell, setup);
    const loginFile = shell === 'bash' ? loginFileWithoutBashrc(surroundings) : undefined;
    if (loginFile) warnOnce()(`Login shells will not be captured until ${loginFile} has the line: source ~/.bashrc`);
    return { schema_version: 1, setup, shells: [change] };
  }

  protected render({ setup, shells }: InitReport): void {
    const changed = shells.filter((change) => change.changed).map((change) => change.rc_file);
    if (setup === 'none' && changed.length === 0) {
      this.print('aic was not set up, so nothing was changed.');
      return;
    }
    const done = changed.map((file) => (setup === 'none' ? `Took aic out of ${file}.` : `Set up ${file}.`));
    this.print(
      ...(done.length > 0 ? done : shells.map(({ rc_file }) => `${rc_file} is already set up.`)),
      NEXT_STEP[setup],
    );
  }
}

function unknownShell({ env }: Surroundings): never {
  const cause = env.SHELL ? `aic has no hooks for ${env.SHELL}.` : 'SHELL is not set.';
  throw new AicError('init.unknown-shell', cause, {
    hint: 'Name the shell: `aic init bash`, `zsh` or `fish`. Any other can be run under `aic-session`.',
    exitCode: 2,
  });
}
