import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { needsPrograms } from '@aic/test-kit/needs';
import { PROMPT, shellHome } from '@aic/test-kit/test-shell';
import { TestTerminal } from '@aic/test-kit/test-terminal';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { paneCommands } from '../../src/capture/pane-commands.ts';
import { installHooks } from '../../src/setup/install-hooks.ts';

describe('in tmux', () => {
  let scratch, terminal, socket;
  const tmux = (...args) => spawnSync('tmux', ['-S', socket, ...args], { env: scratch.env, encoding: 'utf8' }).stdout;
  const screen = (pane) => tmux('capture-pane', '-p', '-J', '-S', '-', '-t', pane).trimEnd();
  const prompted = (pane, seen = 0) =>
    waitFor(
      () => `a prompt in this pane:\n${screen(pane)}`,
      () => screen(pane).endsWith(PROMPT) && screen(pane).split(PROMPT).length - 1 > seen,
    );

  async function run(pane, ...lines) {
    for (const line of lines) {
      const seen = screen(pane).split(PROMPT).length - 1;
      tmux('send-keys', '-t', pane, line, 'Enter');
      await prompted(pane, seen);
    }
  }

  async function answer(pane, command) {
    await run(pane, `${command} --json >~/answer`);
    return JSON.parse(readFileSync(join(scratch.home, 'answer'), 'utf8'));
  }

  /** Starts tmux from a shell, as a user does. */
  async function startTmux() {
    terminal = new TestTerminal(scratch, ['bash']);
    await terminal.shows(PROMPT);
    terminal.type(`tmux -S ${socket}\r`);
    await prompted('%0');
  }

  beforeEach(function () {
    needsPrograms(this, 'tmux');
    scratch = shellHome('bash');
    socket = join(scratch.root, 'tmux');
    scratch.write(join(scratch.home, '.tmux.conf'), 'set -g default-command "exec bash"\n');
  });
  afterEach(() => {
    if (!terminal) return;
    tmux('kill-server');
    terminal.close();
  });

  it("each pane has its own records, and a new one opens in the shell's folder", async () => {
    installHooks(scratch, 'bash', 'attach');
    scratch.write('app/file', '');
    await startTmux();
    await run('%0', 'cd app', "sh -c 'echo left; exit 3'");
    tmux('split-window', '-h', '-t', '%0', '-c', '#{pane_current_path}');
    await prompted('%1');
    await run('%1', "sh -c 'echo right; exit 4'");

    const cwd = join(scratch.cwd, 'app');
    expect(await answer('%0', 'aic last')).to.deep.include({ exit_code: 3, output_lines: ['left'] });
    const [only, ...others] = await answer('%1', 'aic history');
    expect(only).to.deep.include({ exit_code: 4, output_lines: ['right'], cwd });
    expect(others).to.deep.equal([]);
  });

  it('with no hooks aic reads the pane, scrollback included, and runs nothing again', async () => {
    await startTmux();
    const command = 'echo once >>runs; echo error: the widget is bent; seq 100; false';
    await run('%0', 'echo error: an older one', command);
    for (let turn = 0; turn < 2; turn++) {
      const { record, evidence } = await answer('%0', 'aic');
      expect(record).to.include({ command, capture_quality: 'Unknown' });
      expect(evidence).to.deep.equal([{ line: 1, text: 'error: the widget is bent' }]);
    }
    expect(readFileSync(join(scratch.cwd, 'runs'), 'utf8')).to.equal('once\n');
  });
});

describe("a pane's text", () => {
  for (const [kind, text] of Object.entries({
    'a bare sign': '$ make\nfailed\n$ \n$ aic',
    'a folder that changes': 'me@box:~$ make\nfailed\nme@box:~/app$ aic',
    'two lines': 'app on main\n❯ make\nfailed\napp on main\n❯ aic',
    'two lines that change': '\napp on main\n❯ make\nfailed\n\napp on main took 3s\n❯ aic',
    'a right-hand part': 'box% make          12:00\nfailed\nbox% half^C\nbox% aic          12:01',
    'its sign first': '➜  app git:(main) make\nfailed\n➜  app git:(main) aic',
    'aic on the same line': '$ make; aic\nfailed',
  })) {
    it(`is cut at a prompt with ${kind}`, () => {
      expect(paneCommands(text.split('\n'))).to.deep.equal([{ command: 'make', output: ['failed'] }]);
    });
  }

  it('gives nothing where no prompt can be told', () => {
    expect(paneCommands(['make', 'failed'])).to.deep.equal([]);
  });
});
