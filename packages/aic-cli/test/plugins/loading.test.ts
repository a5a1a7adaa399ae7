import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { PROBES, writePlugin } from './team-plugin.ts';

const RULES = `
  import { writeFileSync } from 'node:fs';
  await Promise.resolve(writeFileSync('loaded', ''));
  export default () => [{
    id: 'deployer.locked',
    programs: ['deployer'],
    match: () => ({ cause: 'A deploy is under way.', evidence: [], fixes: [] }),
    examples: { fires: [], quiet: [] },
  }];`;

describe('plugins', () => {
  function homeWithPlugin(aic, source) {
    const home = scratchHome();
    const oclif = { hooks: { 'aic:error-rules': './rules.js' } };
    home.write(
      'plugin/package.json',
      JSON.stringify({ name: 'team-plugin', version: '1.0.0', type: 'module', aic, oclif }),
    );
    home.write('plugin/rules.js', source);
    const plugins = [{ type: 'link', name: 'team-plugin', root: join(home.cwd, 'plugin') }];
    home.write(join(home.home, '.local/share/aic/package.json'), JSON.stringify({ oclif: { schema: 1, plugins } }));
    return home;
  }
  const explain = (home, command) =>
    runAic(home, ['--json'], { input: 'error: locked\n', env: { AIC_COMMAND: command } });

  it('add error rules, which load only for their programs', async () => {
    const home = homeWithPlugin({ apiVersion: 1, errorRulePrograms: ['deployer'] }, RULES);
    await explain(home, 'make');
    expect(existsSync(join(home.cwd, 'loaded'))).to.equal(false);
    expect(JSON.parse((await explain(home, 'deployer push')).stdout)).to.include({ rule_id: 'deployer.locked' });
  });

  const broken = {
    'is too new': [{ apiVersion: 99 }, RULES],
    'declares no version': [undefined, RULES],
    'throws when loaded': [{ apiVersion: 1 }, 'throw new Error("boom")'],
    'exits when loaded': [{ apiVersion: 1 }, 'process.exit(9)'],
    'returns no definitions': [{ apiVersion: 1 }, 'export default () => 5'],
  };
  for (const [fault, [manifest, source]] of Object.entries(broken)) {
    it(`are skipped with one warning when one ${fault}`, async () => {
      const { code, stdout, stderr } = await explain(homeWithPlugin(manifest, source), 'deployer push');
      expect(code).to.equal(0);
      expect(JSON.parse(stdout).source).to.equal('digest');
      expect(stderr).to.match(/^warning: Plugin team-plugin was skipped: .+\n$/);
    });
  }

  it('are skipped when their folder or their list is gone or damaged', async () => {
    const home = homeWithPlugin({ apiVersion: 1 }, RULES);
    rmSync(join(home.cwd, 'plugin'), { recursive: true });
    expect((await explain(home, 'make')).stderr).to.match(
      /^warning: Plugin team-plugin was skipped: .+no such file.+\n$/,
    );
    home.write(join(home.paths.share, 'package.json'), '{"oclif":');
    const { code, stderr } = await explain(home, 'make');
    expect([code, stderr.split('\n').length]).to.deep.equal([0, 2]);
  });

  it("cannot end aic from a timer or from oclif's own hooks", async () => {
    const home = scratchHome();
    const hooks = { init: './exit.js', 'aic:probes': { target: './index.js', identifier: 'probes' } };
    writePlugin(home, 'team', { oclif: { hooks } }, `Promise.reject(new Error('stray')); ${PROBES}`);
    home.write('team/exit.js', 'process.exit(9)');
    await runAic(home, ['plugins', 'link', 'team']);
    const { code, stdout, stderr } = await runAic(home, ['probes', 'run', 'team']);
    expect([code, stdout, stderr]).to.deep.equal([
      0,
      '"looked"\n',
      'warning: Plugin team failed in the background: stray\n',
    ]);
  });

  it('cannot end aic, hold it open or write into its JSON, but may exit from a command of their own', async () => {
    const home = scratchHome();
    const hooks = { 'aic:probes': './probes.js', 'aic:finding-rules': './rules.js' };
    const commands = { strategy: 'explicit', target: './index.js' };
    const command = `class Leave { static run() { console.log('bye'); process.exit(7); } }`;
    writePlugin(
      home,
      'team',
      { type: 'module', oclif: { hooks, commands } },
      `export default { 'team:leave': ${command} };`,
    );
    home.write(
      'team/probes.js',
      `import { exit } from 'node:process';
      const probe = (id, collect) => ({ id, summary: id, topics: [], sources: [{ collect }] });
      export default () => [
        probe('quitter', () => exit(9)),
        probe('sloppy', () => (console.log('debugging'), setInterval(() => process.exit(8), 500), 'looked')),
      ];`,
    );
    home.write(
      'team/rules.js',
      `export default () => [{ id: 'team.quit', needs: ['sloppy'], judge: () => process.exit() }];`,
    );
    await runAic(home, ['plugins', 'link', 'team']);
    const [diagnosed, left] = await Promise.all([
      runAic(home, ['diagnose', '--json']),
      runAic(home, ['team', 'leave']),
    ]);
    expect(diagnosed.code).to.equal(0);
    const [quitter, sloppy] = JSON.parse(diagnosed.stdout).diagnosis.probes.slice(-2);
    expect([quitter.detail, sloppy.status]).to.deep.equal(['it called process.exit(9)', 'ok']);
    expect(diagnosed.stderr).to.include('debugging').and.include('team.quit failed: it called process.exit()');
    expect(diagnosed.stderr).to.include('failed in the background: it called process.exit(8)');
    expect(left).to.include({ code: 7, stdout: 'bye\n' });
  });

  it('that are optional are named when their command is typed', async () => {
    const { code, stderr } = await runAic(scratchHome(), ['kubernetes', '-n', 'shop']);
    expect(code).to.equal(2);
    expect(stderr).to.include('aic plugins install kubernetes');
  });

  it('leave the shipped one in use when their copy is too new, and can be removed whatever their code does', async () => {
    const home = scratchHome();
    const commands = { strategy: 'explicit', target: './index.js' };
    writePlugin(home, 'rca', { name: '@aic/plugin-rca', oclif: { commands } }, 'process.exit(9)');
    expect((await runAic(home, ['plugins', 'link', 'rca'])).stderr).to.include('does not work yet');
    writePlugin(
      home,
      'rca',
      { name: '@aic/plugin-rca', aic: { apiVersion: 99 }, oclif: { commands } },
      'process.exit(9)',
    );
    expect(await runAic(home, ['rca', 'start', 'An outage'])).to.include({ code: 0 });
    writePlugin(home, 'rca', { name: '@aic/plugin-rca', oclif: { commands } }, 'process.exit(9)');
    expect((await runAic(home, ['plugins', 'uninstall', 'rca'])).stdout).to.include('is in use again');
  });
});
