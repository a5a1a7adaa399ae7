import { existsSync } from 'node:fs';
import { commandFirst } from '@aic/cli/command-first';
import { binPath, runAic, runProgram } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

describe('flags before the command', () => {
  const config = { commands: ['chat', 'run', 'rca:status', 'rca:hypothesis:add'].map((id) => ({ id })) };
  const cases = {
    '--json rca status 2026': 'rca status --json 2026',
    '--json rca:hypothesis:add pool': 'rca:hypothesis:add --json pool',
    '--json rca hypothesis add pool': 'rca hypothesis add --json pool',
    '--json rca staus': 'rca staus --json',
    '--provider chat run make -j8': 'run --provider chat make -j8',
    '--provider=groq --dry-run chat why': 'chat --provider=groq --dry-run why',
    '--json why is it slow': '--json why is it slow',
    '--file ci.log run again': '--file ci.log run again',
    '--json -- run again': '--json -- run again',
    '--provider': '--provider',
  };
  for (const [typed, meant] of Object.entries(cases)) {
    it(`reads "${typed}" as "${meant}"`, () => {
      expect(commandFirst(typed.split(' '), config).join(' ')).to.equal(meant);
    });
  }

  it('reach that command', async () => {
    expect(await runAic(scratchHome(), ['--json', 'rca', 'status'])).to.include({ code: 0, stdout: '[]\n' });
  });
});

describe('a first run, with no config and no records', () => {
  const document = async (args, input?) => {
    const { code, stdout, stderr } = await runAic(scratchHome(), [...args, '--json'], { input });
    expect(code, stderr).to.equal(0);
    return JSON.parse(stdout);
  };

  it('lists nothing, and does not fail', async () => {
    expect(await document(['history'])).to.deep.equal([]);
    expect((await document(['top'])).sessions).to.deep.equal([]);
  });

  it('shows what a provider would be sent', async () => {
    const { provider, messages } = await document(['--dry-run'], 'error: no route to 10.1.2.3\n');
    expect(provider).to.equal(null);
    expect(messages.at(-1).content).to.include('no route to ipv4_');
  });

  it('names --offline where that is what stops a question', async () => {
    expect((await runAic(scratchHome(), ['--offline', 'why', 'is', 'that'])).stderr).to.include('--offline forbids');
  });

  it('says under AIC_DEBUG what it read and who answered', async () => {
    const { stderr } = await runAic(scratchHome(), [], { input: 'odd\n', env: { AIC_DEBUG: 'true' } });
    expect(stderr).to.match(/^\[debug \+\d+\.\d{3}s\] .*config\.toml\n.*output_bytes=4 rule=none/);
  });

  it('tells how to write a dash in free text', async () => {
    const { code, stderr } = await runAic(scratchHome(), ['rca', 'note', 'ran', 'ls', '-l']);
    expect(code).to.equal(2);
    expect(stderr).to.include('-l').and.include('in quotes');
  });
});

describe('output to a full disk', () => {
  it('fails with its cause, and no stack trace', async function () {
    if (!existsSync('/dev/full')) this.skip();
    const script = `"${process.execPath}" "${binPath('aic')}" rca status >/dev/full`;
    const { code, stderr } = await runProgram(scratchHome(), ['sh', '-c', script]);
    expect(code).to.equal(1);
    expect(stderr).to.match(/^aic: The output cannot be written: no space left on device\.\n.*\n$/);
  });
});

describe('a flag with a wrong value', () => {
  it('is named, on one line', async () => {
    const { code, stderr } = await runAic(scratchHome(), ['history', '--limit', 'x']);
    expect(stderr).to.match(/^aic: --limit: Expected an integer/);
    expect(code).to.equal(2);
  });
});
