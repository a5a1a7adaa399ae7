// Installs what is committed, as a user would, and uses it away from the checkout.
import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startModelServer } from '@aic/test-kit/model-server';
import { REAL_FAILURES } from '@aic/test-kit/real-failures';
import { runProgram } from '@aic/test-kit/run-program';
import { checkout, scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { describeOnNode24 } from './on-node-24.ts';
import { describeOutsidePlugins } from './outside-plugins.ts';

// npm keeps the machine's registry and cache, and none of the settings of the npm that started this test.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(?:registry|cache|userconfig)$)/.test(name)),
);
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

function freshClone() {
  const { root } = scratchHome();
  run(root, 'git', 'clone', '--quiet', checkout, 'clone');
  return join(root, 'clone');
}

const INSTALLS = {
  'the packed tarball': (clone, prefix) => {
    run(clone, 'npm', 'pack');
    run(
      prefix,
      'npm',
      'install',
      '-g',
      '--prefix',
      prefix,
      join(
        clone,
        readdirSync(clone).find((name) => name.endsWith('.tgz')),
      ),
    );
  },
  'a git URL': (clone, prefix) => run(prefix, 'npm', 'install', '-g', '--prefix', prefix, `git+file://${clone}`),
};

describe('a fresh clone', () => {
  it('sets itself up for npm start, and packs a plugin on its own', async () => {
    const clone = freshClone();
    const home = scratchHome();
    const npmSettings = Object.fromEntries(
      ['cache', 'registry'].map((key) => [
        `npm_config_${key}`,
        run(clone, 'npm', 'config', 'get', key, '--no-workspaces').trim(),
      ]),
    );
    const { code, stderr } = await runProgram(home, ['npm', 'start', '--', 'run', '--', 'git', 'brnch'], {
      cwd: clone,
      env: { ...env, ...npmSettings, ...home.env },
    });
    expect(stderr).to.include('Fix: git branch');
    expect(code).to.equal(1);

    run(clone, 'npm', 'pack', '--workspace', 'plugins/plugin-rca', '--pack-destination', home.cwd);
    const aic = (...args) => runProgram(home, [process.execPath, join(clone, 'bin/aic.cjs'), ...args]);
    const tarball = readdirSync(home.cwd).find((name) => name.endsWith('.tgz'));
    expect(await aic('plugins', 'install', tarball)).to.include({ code: 0 });
    expect(await aic('rca', 'start', 'An outage')).to.include({ code: 0 });
  });
});

for (const [source, install] of Object.entries(INSTALLS)) {
  describe(`aic installed from ${source}`, () => {
    let prefix;
    const aic = (home, ...args) => runProgram(home, [join(prefix, 'bin/aic'), ...args]);

    before(() => {
      const clone = freshClone();
      prefix = scratchHome().cwd;
      install(clone, prefix);
      rmSync(clone, { recursive: true });
    });

    it('is a copy of its own, with all three programs', async () => {
      expect(lstatSync(join(prefix, 'lib/node_modules/aic')).isDirectory()).to.equal(true);
      for (const program of ['aic', 'aic-session', 'aicd']) {
        expect(await runProgram(scratchHome(), [join(prefix, 'bin', program), '--version']), program).to.include({
          code: 0,
        });
      }
    });

    if (source === 'the packed tarball') describeOnNode24(() => prefix);
    if (source === 'the packed tarball') describeOutsidePlugins(() => join(prefix, 'bin/aic'), env);

    for (const { tool, files, argv, says } of REAL_FAILURES) {
      it(`explains a real failure of ${tool}, offline and through both wire formats`, async () => {
        const home = scratchHome();
        for (const [path, content] of Object.entries(files)) home.write(path, content);
        await aic(home, 'run', '--', ...argv);
        expect(JSON.parse((await aic(home, '--json')).stdout).evidence[0].text).to.match(says);

        const server = await startModelServer('The model has answered.');
        try {
          for (const format of ['openai', 'anthropic']) {
            home.writeConfig(server.config(format));
            expect((await aic(home, '--no-cache', 'why')).stdout).to.include('The model has answered.');
            expect(server.requests.at(-1).prompt).to.match(says);
            expect(server.requests.at(-1).problems).to.deep.equal([]);
          }
        } finally {
          await server.close();
        }
      });
    }
  });
}
