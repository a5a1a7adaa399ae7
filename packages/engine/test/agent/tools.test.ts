import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { globPattern } from '@aic/engine/agent/tools/glob-pattern';
import { WorkspaceFiles } from '@aic/engine/agent/tools/workspace-files';
import { createEngine } from '@aic/engine/host/engine';
import { EngineChat } from '@aic/engine/host/engine-chat';
import type { CommandRecord } from '@aic/plugin-sdk';
import { needs } from '@aic/test-kit/needs';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import fc from 'fast-check';
import { failureOf } from './chatting.ts';

function workspace(files: Record<string, string | Buffer> = {}, config = '', records: CommandRecord[] = []) {
  const scratch = scratchHome();
  scratch.writeConfig(config.replaceAll('ROOT', scratch.root));
  for (const [path, content] of Object.entries(files)) scratch.write(path, content);
  const engine = createEngine(scratchEngine(scratch), [], () => Promise.resolve(records));
  const { pipeline } = new EngineChat(engine);
  return {
    scratch,
    engine,
    call: async (name: string, input: object): Promise<string> => (await pipeline.call(name, input)).text,
  };
}

describe("the agent's tools", () => {
  it('honour every .gitignore, as saved on Windows too, and hide secrets', async () => {
    const { call } = workspace({
      '.gitignore': '\ufeff*.log\r\nbuild/\r\n',
      '.git/info/exclude': 'mine.txt\n',
      'src/.gitignore': '!keep.log\n/local.ts\n',
      ...Object.fromEntries(
        ['a.log', 'mine.txt', '.env', 'build/x.ts', 'src/keep.log', 'src/local.ts', 'src/deep/local.ts', 'top.ts'].map(
          (path) => [path, 'needle\n'],
        ),
      ),
    });
    expect(await call('list_dir', {})).to.equal('.gitignore\nsrc/\ntop.ts');
    expect(await call('glob', { pattern: '**/*.{ts,log}' })).to.equal('top.ts\nsrc/keep.log\nsrc/deep/local.ts');
    expect(await call('grep', { pattern: '^ne+dle$', glob: '*.ts' })).to.equal(
      'top.ts:1: needle\nsrc/deep/local.ts:1: needle',
    );
    expect(await call('read_file', { path: 'build/x.ts' })).to.include('ignored by git');
  });

  it('keep to the workspace and the added folders, less what is denied', async () => {
    const config = '[sandbox]\nadd_dirs_ro = ["ROOT/logs"]\ndeny = ["private"]';
    const { call } = workspace({ '../logs/a.txt': 'added', '../other/a.txt': 'no', 'private/a.txt': 'no' }, config);
    expect(await call('read_file', { path: '../logs/a.txt' })).to.equal('added');
    expect(await call('read_file', { path: '../other/a.txt' })).to.include('outside the workspace');
    expect(await call('read_file', { path: 'private/a.txt' })).to.include('secret path');
  });

  it('refuse a folder that became a link after the check', async function () {
    needs(this, 'Linux', process.platform === 'linux');
    const { scratch, engine } = workspace({ 'logs/a.txt': 'mine', '../other/a.txt': 'not mine' });
    const files = new WorkspaceFiles(engine, scratch.cwd);
    const checked = files.resolve('logs/a.txt', false);
    renameSync(join(scratch.cwd, 'logs'), join(scratch.cwd, 'was'));
    symlinkSync('../other', join(scratch.cwd, 'logs'));
    expect((await failureOf(files.withFile(checked, (file) => file.readFile()))).message).to.include('was moved');
  });

  it('give no line of a key that lies inside an ordinary file', async () => {
    const body = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj';
    const { call } = workspace({ 'notes.txt': `-----BEGIN PRIVATE KEY-----\n${body}\n-----END PRIVATE KEY-----\n` });
    expect(await call('read_file', { path: 'notes.txt', offset: 2, limit: 1 })).not.to.include(body.slice(0, 20));
    expect(await call('grep', { pattern: 'MIIE' })).to.equal('No line matches.');
  });

  it('read a part of a file, digest a large one, and say what they cannot read', async () => {
    const filler = 'a request was served, as were all the others before it and after it\n'.repeat(35_000);
    const { call, scratch } = workspace({
      'lines.txt': 'one\r\ntwo\r\nthree\r\n',
      'wide.txt': Buffer.from('\ufeff한글', 'utf16le'),
      'large.txt': `${filler}FATAL: out of widgets\n${filler}`,
      'a.bin': Buffer.of(1, 0, 2),
    });
    execFileSync('mkfifo', [join(scratch.cwd, 'pipe')]);
    expect(await call('read_file', { path: 'lines.txt', offset: 2, limit: 1 })).to.equal(
      '[aic] Lines 2 to 2 of 3.\ntwo',
    );
    expect(await call('read_file', { path: 'wide.txt' })).to.equal('한글');
    expect(await call('read_file', { path: 'large.txt' })).to.include('35001: FATAL: out of widgets');
    expect(await call('read_file', { path: 'a.bin' })).to.include('binary');
    expect(await call('read_file', { path: 'pipe' })).to.include('not a regular file');
    expect(await call('grep', { pattern: 'widgets' })).to.include('Files not searched');
    expect(await call('grep', { pattern: '(' })).to.include('missing closing )');
  });

  it('match any path by itself, and by ** in place of any of its folders', () => {
    const names = fc.array(fc.stringMatching(/^[a-c]{1,3}$/), { minLength: 2, maxLength: 5 });
    const property = fc.property(names, fc.nat(), (parts, cut) => {
      const path = parts.join('/');
      expect(globPattern(path)(path)).to.equal(true);
      expect(globPattern(path)(`${path}/more`)).to.equal(false);
      expect(globPattern([...parts.slice(0, cut % parts.length), '**', parts.at(-1)].join('/'))(path)).to.equal(true);
    });
    fc.assert(property, { seed: 7 });
  });

  it('name the owner of a port', async function () {
    needs(this, 'Linux', process.platform === 'linux');
    const source =
      "require('net').createServer().listen(0, '127.0.0.1', function () { console.log(this.address().port) })";
    const child = spawn(process.execPath, ['-e', source]);
    try {
      const port = parseInt(String((await once(child.stdout, 'data'))[0]));
      expect(await workspace().call('find_owners', { port }))
        .to.include(`(pid ${child.pid})`)
        .and.include(`127.0.0.1:${port} listening`);
    } finally {
      child.kill('SIGKILL');
    }
  });

  it("run a probe, and show the user's commands without their secrets", async () => {
    const record = {
      command: 'deploy --password=hunter2hunter2',
      exit_code: 3,
      output_lines: ['no such stage'],
    } as CommandRecord;
    const { call } = workspace({}, '', [record]);
    expect(await call('recent_commands', {}))
      .to.include('exit 3')
      .and.include('no such stage')
      .and.not.include('hunter2');
    expect(await call('run_probe', { id: 'memory' })).to.match(/^## memory\n\n +\S/);
    expect(await call('run_probe', { id: 'nope' })).to.include('There is no probe');
  });
});
