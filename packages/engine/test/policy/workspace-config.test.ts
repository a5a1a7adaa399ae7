import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { trustWorkspace } from '@aic/engine/policy/trust';
import { workspaceConfig } from '@aic/engine/policy/workspace-config';
import { needsLandlock } from '@aic/test-kit/confined';
import { scratchChat } from '@aic/test-kit/scratch-chat';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const FILE = '[policy]\nallow = ["appctl *"]\ndeny = ["uname"]\n';

describe("a workspace's .aic.toml", () => {
  it('tightens at once, and loosens only while that file at that path is trusted', async () => {
    const scratch = scratchHome();
    scratch.writeConfig('[policy]\ndeny = ["lsof"]\n');
    scratch.write('.aic.toml', FILE);
    scratch.write('../copy/.aic.toml', FILE);
    const engine = scratchEngine(scratch);
    const tightened = { deny: ['lsof', 'uname'] };

    expect(workspaceConfig(engine).policy).to.deep.equal(tightened);
    await trustWorkspace(engine);
    expect(workspaceConfig(engine).policy).to.deep.equal({ ...tightened, allow: ['appctl *'] });
    expect(workspaceConfig({ ...engine, cwd: join(scratch.root, 'copy') }).policy).to.deep.equal(tightened);
    scratch.write('.aic.toml', `${FILE}# edited\n`);
    expect(workspaceConfig(engine).policy).to.deep.equal(tightened);
    expect(engine.warnings.at(-1)).to.include('has changed since it was trusted');
  });

  it('never sets providers, servers or limits, even when trusted', async () => {
    const scratch = scratchHome();
    scratch.write(
      '.aic.toml',
      '[llm]\ndefault_provider = "x"\n[mcp.servers.x]\ncommand = "x"\n[limits]\nsteps_per_turn = 99',
    );
    const engine = scratchEngine(scratch);
    await trustWorkspace(engine);
    expect(workspaceConfig(engine)).to.deep.equal(engine.config);
    expect(engine.warnings.join()).to.include('cannot set llm, mcp, limits');
  });

  it('is found at the git root, and reads the same when saved on Windows', () => {
    const scratch = scratchHome();
    scratch.write('.git/HEAD', 'ref: refs/heads/main\n');
    scratch.write('.aic.toml', `\uFEFF${FILE.replaceAll('\n', '\r\n')}`);
    mkdirSync(join(scratch.cwd, 'src'));
    const engine = scratchEngine({ ...scratch, cwd: join(scratch.cwd, 'src') });
    expect(workspaceConfig(engine).policy).to.deep.equal({ deny: ['uname'] });
  });

  it('is an error when it is broken or a link, since its deny rules would be lost', () => {
    const [broken, linked] = [scratchHome(), scratchHome()];
    broken.write('.aic.toml', '[policy]\ndeny = "uname"\n');
    symlinkSync(linked.write('other.toml', FILE), join(linked.cwd, '.aic.toml'));
    expect(() => workspaceConfig(scratchEngine(broken))).to.throw(/\.aic\.toml.*policy\.deny/s);
    expect(() => workspaceConfig(scratchEngine(linked))).to.throw('is not an ordinary file');
  });

  it("holds a model's commands to its rules and masks, and cannot be changed by them", async function () {
    needsLandlock(this);
    const scratch = scratchHome();
    scratch.write('.aic.toml', '[policy]\ndeny = ["uname"]\nsecret_paths = ["data/customers"]\n');
    scratch.write('data/customers/list.csv', 'row canary\n');
    scratch.write('data/public.csv', 'row public\n');
    const chat = scratchChat(scratch, { answer: true });

    for (const line of ['uname', 'cat data/customers/list.csv', 'cp data/public.csv .aic.toml']) {
      expect((await chat.run(line)).status, line).to.equal('blocked');
    }
    expect((await chat.run('grep -r row data')).text)
      .to.include('row public')
      .and.not.include('canary');
  });
});
