import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { needsPrograms } from '@aic/test-kit/needs';
import { checkout } from '@aic/test-kit/scratch-home';
import { shellHome, shellStarter } from '@aic/test-kit/test-shell';
import { expect } from 'chai';
import { installHooks } from '../../src/setup/install-hooks.ts';

const ours = (name) => `source ${checkout}/dist/shell/hooks.${name}`;
const NOTE = 'note() { echo $? >>~/seen; }';
const RECORDS = [
  ["sh -c 'echo a; exit 3'", 3, 'a'],
  ['echo b', 0, 'b'],
];

/** Startup files whose own hooks write each exit code that they see to ~/seen. */
const NEIGHBOURS = {
  bash: {
    'a PROMPT_COMMAND string': `${NOTE}; PROMPT_COMMAND='note; echo noise;'`,
    'a PROMPT_COMMAND array': `${NOTE}; PROMPT_COMMAND=(note true)`,
    'a hook put in front': `${NOTE}; PROMPT_COMMAND="note; $PROMPT_COMMAND"`,
    'a DEBUG trap': `${NOTE}; trap '[[ $BASH_COMMAND == "echo b" ]] && echo 3 >>~/seen' DEBUG`,
    'a history shared between terminals': `${NOTE}; PROMPT_COMMAND='note; history -a; echo other >>$HISTFILE; history -c; history -r'`,
    'a theme that rewrites a two-line PS1 and PS0': `${NOTE}; theme() { note; PS1='top\\nready> ' PS0=; }; PROMPT_COMMAND=theme`,
    "the terminal's own marks": `${NOTE}; PS0='\\e]133;C\\a'; PROMPT_COMMAND='note; printf "\\e]133;D;9\\a\\e]133;A\\a"'`,
    'strict options': `${NOTE}; set -uC; PROMPT_COMMAND=note`,
  },
  zsh: {
    'hooks that print': `${NOTE}; noise() { echo noise; }; precmd_functions=(note noise); preexec_functions+=(noise)`,
    'strict options': `${NOTE}; touch ~/seen; setopt no_unset no_clobber ksh_arrays sh_word_split; precmd() { note; echo top; }`,
  },
  fish: { 'a handler': 'function note --on-event fish_postexec; echo $status >>~/seen; end' },
};

describe('the hooks', () => {
  const start = shellStarter(afterEach);
  const session = (name, rc, env) => start(shellHome(name, rc), ['aic-session', '--shell', name], env);

  async function expectRecords(shell) {
    await shell.run(RECORDS[0][0], '', RECORDS[1][0]);
    expect(await shell.summary()).to.deep.equal(RECORDS);
  }

  for (const [name, neighbours] of Object.entries(NEIGHBOURS)) {
    for (const [neighbour, rc] of Object.entries(neighbours)) {
      it(`in ${name} live beside ${neighbour}, loaded before or after`, async function () {
        needsPrograms(this, name);
        for (const shell of await Promise.all([session(name, rc), session(name, `${ours(name)}\n${rc}`)])) {
          await expectRecords(shell);
          expect(readFileSync(join(shell.scratch.home, 'seen'), 'utf8')).to.match(/^3$/m);
        }
      });
    }

    it(`in ${name} live beside starship, loaded before or after`, async function () {
      needsPrograms(this, name, 'starship');
      const rc = name === 'fish' ? 'starship init fish | source' : `eval "$(starship init ${name})"`;
      for (const text of [rc, `${ours(name)}\n${rc}`]) {
        const scratch = shellHome(name, text);
        scratch.write(
          join(scratch.home, '.config/starship.toml'),
          'format = "$status\\nready> "\nstatus = { disabled = false, format = "saw $status" }',
        );
        const shell = await start(scratch, ['aic-session', '--shell', name]);
        await expectRecords(shell);
        expect(shell.text).to.include('saw 3');
      }
    });

    it(`in ${name} may be sourced twice, from both files`, async function () {
      needsPrograms(this, name);
      const scratch = shellHome(name, `source ~/.aic/hooks.${name}; source ~/.aic/hook-events.${name}`);
      installHooks(scratch, name, 'attach');
      await expectRecords(await start(scratch, [name]));
    });
  }

  it('keep repeats and hidden lines out of the history of bash, and keep $_ and an EXIT trap', async () => {
    const shell = await session('bash', "HISTCONTROL=ignoreboth; trap 'echo bye$?' EXIT");
    expect(await shell.run(': same', ': same', ' : hidden', ': word', 'echo $_')).to.equal('word');
    expect(await shell.run('history')).to.match(/^1 +: same\s+2 +: word\s+3 +echo \$_\s+4 +history$/);
    shell.type('exit 2\r');
    await shell.shows('bye2');
  });

  it('record a syntax error in bash, but not a comment', async () => {
    const shell = await session('bash', '');
    await shell.run('echo )', '# remark');
    expect(await shell.summary()).to.deep.equal([['echo )', 2, "bash: syntax error near unexpected token `)'"]]);
  });

  it("work without PS0, as in bash 3.2, and keep the user's DEBUG trap", async () => {
    const shell = await session(
      'bash',
      `__aic_version=302; ${NEIGHBOURS.bash['a DEBUG trap']}; PROMPT_COMMAND='echo noise'`,
    );
    await expectRecords(shell);
    expect(readFileSync(join(shell.scratch.home, 'seen'), 'utf8')).to.equal('3\n');
    expect(await shell.run(': word', 'echo $_ "[$PS0]"')).to.match(/^word \[\]/);
  });

  it('cap the spool', async () => {
    const shell = await start(shellHome('bash', ours('bash')), ['bash']);
    await shell.run('for i in {1..100}; do __aic_report 0 "$(printf %4000s)"; done');
    expect(Number(await shell.run('wc -c <$AIC_SHELL_FILES.spool'))).to.be.within(1, 140_000);
  });
});
