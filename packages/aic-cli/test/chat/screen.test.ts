import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryText } from '@aic/engine/diagnostics/procfs/read';
import { needsLandlock } from '@aic/test-kit/confined';
import { openChat } from '@aic/test-kit/drive-chat';
import { startModelServer, type ModelServer } from '@aic/test-kit/model-server';
import { binPath, runAic } from '@aic/test-kit/run-program';
import { scratchHome, type ScratchHome } from '@aic/test-kit/scratch-home';
import { isRunning } from '@aic/test-kit/sleeper';
import { shellHome, TestShell } from '@aic/test-kit/test-shell';
import { TestTerminal } from '@aic/test-kit/test-terminal';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { linkPlugin } from './link-plugin.ts';

const running = (command: string) => ({ toolCalls: [{ name: 'run_command', input: { command } }] });

describe("the chat's screen", () => {
  let server: ModelServer;
  let scratch: ScratchHome;
  let terminal: TestTerminal;

  beforeEach(async () => {
    server = await startModelServer();
    scratch = scratchHome();
    scratch.writeConfig(server.config());
  });
  afterEach(async () => {
    terminal?.close();
    await server.close();
  });

  const lastMessage = () => (server.requests.at(-1)?.body.messages as { content: string }[]).at(-1)?.content;
  async function enter(keys: string, shows: string | RegExp) {
    terminal.type(keys);
    await terminal.shows(shows);
  }

  it('edits several lines, takes a paste whole, and recalls history', async () => {
    server.script('✅ **First** answer.', 'Second answer.', 'Third answer.');
    terminal = await openChat(scratch, { env: { NO_COLOR: '1' } });
    await enter('one\x1b\rtwo\\\rthree\r', 'First answer.');
    expect(lastMessage()).to.equal('one\ntwo\nthree');

    const pasted = Array.from({ length: 30 }, (_, line) => `line ${line}`);
    await enter(`\x1b[200~${pasted.join('\r')}\x1b[201~`, '[paste #1 +30 lines]');
    await enter('\r', 'Second answer.');
    expect(lastMessage()).to.equal(pasted.join('\n'));
    await enter('\x1b[A\r', 'Third answer.');
    expect(lastMessage()).to.equal(pasted.join('\n'));
    expect(terminal.raw).not.to.match(/\x1b\[(?:\d+;)*(?:[39]\d|[127])m/);
  });

  it('completes commands and their words', async () => {
    terminal = await openChat(scratch);
    await enter('/t', /❯ \/timeline.*\n +\/triage/);
    await enter('\t', '❯ /triage ');
    await enter('\r', 'mac-slow');
    await enter('we', /\/triage we\n +web/);
    await enter('\t\r', 'Triage: web');
    await enter('\x1b[A', /runs these probes[^]*you ❯ \/triage web\n/);
    await enter('\x03/he', '❯ /help ');
    terminal.type('\x1b');
    await waitFor('the panel to close', () => !terminal.text.includes('List the commands'));
    expect(server.requests).to.have.length(0);
  });

  it('keeps scrollback, the cursor and one status bar through a resize, with wide characters', async () => {
    const rows = Array.from({ length: 60 }, (_, row) => `row-${row}.`);
    server.script(rows.join('\n'));
    terminal = await openChat(scratch, { columns: 80, rows: 12 });
    await enter('go\r', /row-59[^]*mem \d+%.*120 tok/);
    await enter('안녕하세요', '안녕하세요');
    const { buffer } = terminal.emulator;
    await waitFor('the cursor after the wide text', () => buffer.active.cursorX === 18);

    terminal.resize(40, 12);
    await enter('!', '안녕하세요!');
    await waitFor('the cursor to follow', () => buffer.active.cursorX === 19);
    expect(terminal.text.match(/row-\d+\./g)).to.deep.equal(rows);
    expect(terminal.text.match(/안녕/g)).to.have.length(1);
    expect(terminal.text.split('안녕하세요!')[1].trim().split('\n')).to.have.length(1);
    expect(terminal.raw).not.to.match(/\x1b\[[23]J|\x1b\[\?1049h/);
  });

  it('says that a table is arriving, and shows it even if the answer is interrupted', async () => {
    server.script({ text: '| pid | name |\n|---|---|\n| 412 | java |\n', fault: 'stall' });
    terminal = await openChat(scratch);
    await enter('go\r', 'Writing a table');
    await enter('\x04', 'Leaving after this turn');
    await enter('\x03', / {2}pid {2}name\n {2}─── {2}────\n {2}412 {2}java\nInterrupted/);
  });

  it('runs a change only after a whole yes, and shows exactly what will run', async function () {
    needsLandlock(this);
    server.script(running("touch 'no\u202e'"), 'Declined, then.', running('touch yes'), 'Made.');
    terminal = await openChat(scratch);
    await enter('go\r', '[y/N]');
    expect(terminal.text)
      .to.include(String.raw`$ touch $'no\u202e'`)
      .and.include(`in ${scratch.cwd}`);
    await enter('\x1b[200~y\r\x1b[201~yesterday\r', 'Declined, then.');
    expect(readdirSync(scratch.cwd)).to.deep.equal([]);
    await enter('\r', /touch yes[^]*\[y\/N\]/);
    await enter('y\r', 'Made.');
    expect(existsSync(join(scratch.cwd, 'yes'))).to.equal(true);
  });

  it('ends a turn and its children on Ctrl-C, goes on, and survives a dropped connection and kill -9', async function () {
    needsLandlock(this);
    const log = scratch.write('app.log', '');
    server.script(
      running(`tail -f ${log}`),
      { text: 'Half an answer', fault: 'stall' },
      { text: 'Another half', fault: 'stall' },
      'Back again.',
    );
    terminal = await openChat(scratch);
    terminal.type('follow the log\r');
    const child = await waitFor('tail to start', () => processReading(log));
    await enter('\x03', 'Interrupted.');
    expect(isRunning(child)).to.equal(false);

    await enter('second question\r', 'Half an answer');
    (terminal.pty as unknown as { destroy(): void }).destroy();
    expect(await terminal.exited()).to.equal(129);

    terminal = await openChat(scratch, { args: ['--continue'] });
    await enter('third question\r', 'Another half');
    terminal.pty.kill('SIGKILL');
    await terminal.exited();
    expect((await runAic(scratch, ['chat', '--continue', 'well?'])).stdout).to.equal('Back again.\n');
    expect(server.requests.at(-1)?.prompt)
      .to.include('follow the log')
      .and.include('second question')
      .and.include('third question');
  });

  it("shows a plugin's badge, and takes commands while its tools are still being discovered", async () => {
    const source = `
      let release;
      const released = new Promise((resolve) => (release = resolve));
      const late = { name: 'late', description: 'Late.', parameters: { type: 'object' }, effect: 'read', run: () => 'found late' };
      export const tools = () => [{ name: 'slow', discover: () => released.then(() => [late]) }];
      export const slashCommands = () => [
        { name: 'release', usage: '', summary: 'Go', run(_, { chat }) { release(); chat.setBadge('team', '● LIVE'); console.log('logged'); } },
      ];`;
    linkPlugin(scratch, source, ['tools', 'slashCommands']);
    server.script({ toolCalls: [{ name: 'late', input: {} }] }, 'Done.');
    terminal = await openChat(scratch);
    await enter('/release\r', /\nlogged\n[^]*you ❯ *\n● LIVE/);
    await enter('use it\r', 'Done.');
    expect(lastMessage()).to.equal('found late');
  });

  it('raises an alert that names the top process', async () => {
    scratch.writeConfig('[diagnose.thresholds]\n"memory.low" = 0.01');
    terminal = await openChat(scratch);
    await terminal.shows(/⚠ mem \d+%.* top: \S+[^]*! mem \d+%/);
  });

  for (const [how, leave, code] of [
    ['Ctrl-D', () => terminal.type('\x04'), 0],
    ['SIGTERM', () => process.kill(Number(readFileSync(join(scratch.cwd, 'pid'), 'utf8')), 'SIGTERM'), 143],
  ] as const) {
    it(`gives the terminal back after ${how}`, async () => {
      const script = `stty -g; sh -c 'echo $$ > pid; exec "$0" "$1" chat' "$0" "$1"; echo "exit $?"; stty -g`;
      terminal = new TestTerminal(scratch, ['sh', '-c', script, process.execPath, binPath('aic')]);
      await terminal.shows('mem ');
      leave();
      await terminal.exited();
      const lines = terminal.text.split('\n');
      expect(lines.slice(-2)).to.deep.equal([`exit ${code}`, lines[0]]);
      expect(terminal.emulator.modes.bracketedPasteMode).to.equal(false);
    });
  }

  it('opens from a bare aic after a success, with that command in view and earlier ones in reach', async () => {
    server.script({ toolCalls: [{ name: 'recent_commands', input: {} }] }, 'Two sums.');
    scratch = shellHome('bash');
    scratch.writeConfig(server.config());
    const shell = new TestShell(scratch, [process.execPath, binPath('aic-session'), '--shell', 'bash']);
    terminal = shell;
    await (await shell.prompted()).run('expr 4000 + 321', 'expr 8000 + 765');
    await enter('aic\r', /In view: ✓ expr 8000 \+ 765[^]*you ❯/);
    await enter('what did I do?\r', 'Two sums.');
    expect(server.requests[0].prompt).to.include('1: 8765').and.not.include('1: 4321');
    expect(lastMessage()).to.include('1: 4321');
    await shell.press('\x04');
  });
});

function processReading(file: string): number | undefined {
  const commandOf = (pid: string) => tryText('/', `/proc/${pid}/cmdline`) ?? '';
  return readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid) && commandOf(pid).includes(file))
    .map(Number)[0];
}
