import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { needsPrograms } from '@aic/test-kit/needs';
import { runAic } from '@aic/test-kit/run-program';
import { checkout, scratchHome } from '@aic/test-kit/scratch-home';
import { PROMPT, shellHome, shellStarter } from '@aic/test-kit/test-shell';
import { waitFor } from '@aic/test-kit/wait-for';
import { Config } from '@oclif/core';
import { expect } from 'chai';
import { candidatesFor } from '../src/completion/candidates.ts';
import { rcFile } from '../src/setup/shells.ts';

describe('completion', () => {
  describe('candidates', () => {
    let config;
    const complete = (line) => candidatesFor(config, line.split(' ')).map(({ word }) => word);
    before(async () => {
      const pluginAdditions = { core: ['@aic/plugin-*'], path: join(checkout, 'dist') };
      config = await Config.load({ root: checkout, userPlugins: false, devPlugins: false, pluginAdditions });
    });

    const CASES = {
      rc: ['rca'],
      'rca sta': ['start', 'status'],
      'rca:sta': ['rca:start', 'rca:status'],
      'rca hypothesis su': ['support'],
      'rca:hypothesis su': ['support'],
      'help rca star': ['start'],
      'rca:start slow --json --sev': ['--severity'],
      'diagnose --fail-on ': ['warn', 'crit'],
      'diagnose --fail-on=c': ['--fail-on=crit'],
      'init --hook-mode z': ['zsh'],
      'init zsh ': [],
      'autocomplete ': ['script', 'bash', 'zsh', 'fish'],
      'why is --off': ['--offline'],
      '--vers': ['--version'],
      '--file ': [],
      'run -- git --': [],
      _: [],
    };
    for (const [line, words] of Object.entries(CASES)) {
      it(`of "aic ${line}" are ${words.join(', ') || 'none'}`, () => expect(complete(line)).to.deep.equal(words));
    }
  });

  it('says what to add to the startup file', async () => {
    const scratch = scratchHome();
    const { stdout } = await runAic(scratch, ['autocomplete', 'zsh']);
    expect(stdout).to.include(`aic autocomplete script zsh >> '${scratch.home}/.zshrc'`);
  });

  const start = shellStarter(afterEach);
  const TYPED = {
    'aic rca star': 'aic rca start',
    'aic rca:star': 'aic rca:start',
    'aic rca:start "a b" --json --sev': 'aic rca:start "a b" --json --severity',
    'true; aic diagnose --fail-on=c': 'true; aic diagnose --fail-on=crit',
    'aic run -- basenam': 'aic run -- basename',
    'aic sandbox:run --enable network -- cat bui': 'aic sandbox:run --enable network -- cat build.log',
    'aic --file bui': 'aic --file build.log',
  };
  for (const shell of ['bash', 'zsh', 'fish']) {
    it(`completes commands, flags, values and files at a ${shell} prompt`, async function () {
      needsPrograms(this, shell);
      const scratch = shellHome(shell, shell === 'fish' ? 'set fish_autosuggestion_enabled 0' : '');
      scratch.write('build.log', '');
      appendFileSync(rcFile(scratch, shell), (await runAic(scratch, ['autocomplete', 'script', shell])).stdout);
      const terminal = await start(scratch, [shell, '-i']);
      for (const [typed, completed] of Object.entries(TYPED)) {
        // Only a completed word is followed by a space.
        terminal.type(`${typed}\t@`);
        await waitFor(
          () => `"${completed}" on this screen:\n${terminal.text}`,
          () => terminal.text.endsWith(`${PROMPT} ${completed} @`),
        );
        terminal.type('\x15');
      }
    });
  }
});
