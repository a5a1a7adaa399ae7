import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { needsPrograms } from '@aic/test-kit/needs';
import { shellHome, shellStarter } from '@aic/test-kit/test-shell';
import { expect } from 'chai';

const SYNTAX = {
  bash: { hides: 'HISTCONTROL=ignoreboth', subshell: '(exit 3)', loop: 'for i in 1 2\rdo echo $i\rdone' },
  zsh: { hides: 'setopt hist_ignore_space', subshell: '(exit 3)', loop: 'for i in 1 2\rdo echo $i\rdone' },
  fish: { hides: '', subshell: "fish -c 'exit 3'", loop: 'for i in 1 2\recho $i\rend' },
};

for (const [name, { hides, subshell, loop }] of Object.entries(SYNTAX)) {
  describe(`${name} under aic-session`, () => {
    const start = shellStarter(afterEach);
    const session = (rc = '') => start(shellHome(name, rc), ['aic-session', '--shell', name]);
    before(function () {
      needsPrograms(this, name);
    });

    it('makes one record for each command line, and none for an empty one or Ctrl-C', async () => {
      const shell = await session();
      await shell.run('echo "한; 100%" | cat', '', subshell, loop);
      shell.type('never');
      await shell.shows('never');
      shell.type('\x03');
      await shell.prompted();
      await shell.run('printf unended', 'mkdir sub; cd sub', "printf '1\\r2\\r3\\n'; false");

      const [pipeline, failed, multiLine, unended, , last, ...others] = await shell.summary();
      expect(pipeline).to.deep.equal(['echo "한; 100%" | cat', 0, '한; 100%']);
      expect(failed).to.deep.equal([subshell, 3]);
      expect(multiLine[0]).to.match(/^for i in 1 2[^]*echo \$i[^]*(done|end)$/);
      expect(multiLine.slice(1)).to.deep.equal([0, '1', '2']);
      expect(unended).to.deep.equal(['printf unended', 0, 'unended']);
      expect(last.slice(1)).to.deep.equal([1, '3']);
      expect(others).to.deep.equal([]);
      const { cwd } = shell.scratch;
      expect((await shell.records()).slice(-2).map((record) => record.cwd)).to.deep.equal([cwd, join(cwd, 'sub')]);
      expect(shell.raw).not.to.include('aic=');
    });

    it('records a repeated line, and nothing of one hidden from the history', async () => {
      const shell = await session(hides);
      await shell.run('echo again', 'echo again', ' echo hidden', 'true');
      expect(await shell.summary()).to.deep.equal([...Array(2).fill(['echo again', 0, 'again']), ['true', 0]]);
    });

    it('is not fooled by printed marks, and writes no output to disk', async () => {
      const shell = await session();
      const { root, write } = shell.scratch;
      write(join(root, 'marks'), 'a\n\x1b]133;D;7\x07\x1b]133;C;cmd=726d\x07printed\n\x1b]133;D;9;aic=0\x07');
      await shell.run('cat ../marks');
      expect(await shell.summary()).to.deep.equal([['cat ../marks', 0, 'a', 'printed']]);
      const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
      const holding = files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes('printed'));
      expect(holding.map((file) => file.name)).to.deep.equal(['marks']);
    });

    it('finds the command before aic, on the same line too, and never aic itself', async () => {
      const shell = await session();
      const last = (file) => JSON.parse(readFileSync(join(shell.scratch.cwd, file), 'utf8'));
      await shell.run("sh -c 'echo broke; exit 4'; aic last --json >one", 'aic last --json >two');
      expect(last('one')).to.deep.include({
        command: "sh -c 'echo broke; exit 4'",
        exit_code: 4,
        output_lines: ['broke'],
      });
      expect(last('two')).to.deep.equal(last('one'));
    });

    it('keeps job control, and exits with the code of the shell', async () => {
      const shell = await session();
      shell.type("sh -c 'echo start$((1+1)); read line; echo got $line'\r");
      await shell.shows('start2');
      await shell.press('\x1a');
      shell.type('fg\r');
      await shell.shows(/fg\n.*sh -c/);
      await shell.press('word\n');
      expect(shell.text).to.include('got word');
      shell.type("sh -c 'echo start$((1+2)); exec sleep 60'\r");
      await shell.shows('start3');
      await shell.press('\x03');
      expect((await shell.records()).at(-1).exit_code).to.equal(130);
      shell.type('exit 7\r');
      expect(await shell.exited()).to.equal(7);
      expect(readdirSync(shell.scratch.paths.runtime)).to.deep.equal([]);
    });
  });
}
