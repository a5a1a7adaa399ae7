import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPlugin } from '@aic/plugin-sdk/testing';
import { runAic } from '@aic/test-kit/run-program';
import { checkout, scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { createPlugin } from '../../src/plugins/create-plugin.ts';
import { writePlugin } from './team-plugin.ts';

const FAULTY = `
  exports.probes = () => [{ id: 'Bad-Id', summary: '', topics: [], sources: [] }, { id: 'unparsed', summary: '', topics: [], sources: [{ argv: ['x'] }] }];
  exports.rules = () => [
    { id: 'team.never', needs: ['absent'], judge: () => [], examples: { fires: [{ name: 'full', facts: {}, says: '' }], quiet: [{ name: 'idle', facts: {} }] } },
    { id: 'team.untried', needs: ['disk'], judge: () => [], examples: {} },
  ];
  exports.tools = () => [{ name: 'team', description: '', parameters: { type: 'object' }, run() {} }];
  exports.events = () => [{ id: 'team.open', event: 'chat.open', handle() {} }];
  exports.slash = () => [{ name: 'help', usage: '', summary: '', run() {} }];
  exports.list = [];
  exports.errors = () => [{ id: 'team.always', match: () => ({ cause: 'x' }), examples: { fires: [{ command: 'a', output: 'b' }], quiet: [{}] } }];`;

describe('writing plugins', function () {
  this.timeout(120_000);

  it('starts from under 40 lines, whose finding a real Host gives', async () => {
    const home = scratchHome();
    const root = join(home.cwd, 'acme-checks');
    createPlugin(home.paths, root);
    expect(readFileSync(join(root, 'src/index.ts'), 'utf8').split('\n')).to.have.length.below(40);
    for (const job of 'abc') home.write(`tmp/acme-checks-queue/${job}`, '');
    const plugin = await openPlugin(root);
    try {
      expect(await plugin.check()).to.deep.equal([]);
      const { findings } = await plugin.runProbe('acme_checks_queue', { root: home.cwd });
      expect(findings.map(({ rule_id }) => rule_id)).to.deep.equal(['acme-checks.backlog']);
    } finally {
      plugin.close();
    }
  });

  it("keeps a team's scope in the package's name", () => {
    const home = scratchHome();
    createPlugin(home.paths, join(home.cwd, '@acme/checks'));
    const read = (file) => readFileSync(join(home.cwd, '@acme/checks', file), 'utf8');
    expect(JSON.parse(read('package.json')).name).to.equal('@acme/checks');
    expect(read('src/index.ts')).to.include("'acme_checks_queue'");
  });

  it('refuses a bad name, and a folder that holds something', () => {
    const home = scratchHome();
    home.write('taken/notes', '');
    for (const name of ['My Plugin', 'aic', '@aic/mine', "a'b"])
      expect(() => createPlugin(home.paths, join(home.cwd, name))).to.throw('cannot be');
    expect(() => createPlugin(home.paths, join(home.cwd, 'taken'))).to.throw('not empty');
    expect(readdirSync(home.cwd, { recursive: true })).to.have.members(['taken', 'taken/notes']);
  });

  it('is told every way in which a plugin breaks the contract', async () => {
    const home = scratchHome();
    const names = {
      'aic:probes': 'probes',
      'aic:finding-rules': 'rules',
      'aic:tools': 'tools',
      'aic:error-rules': 'errors',
      'aic:subscribers': 'events',
      'aic:slash-commands': 'slash',
      'aic:data-owners': 'list',
      init: 'tools',
    };
    const hooks = Object.fromEntries(
      Object.entries(names).map(([hook, identifier]) => [hook, { target: './index.js', identifier }]),
    );
    writePlugin(home, 'team', { oclif: { hooks } }, FAULTY);
    const { code, stdout } = await runAic(home, ['plugins', 'check', 'team']);
    expect(code).to.equal(1);
    for (const problem of [
      'does not call the hook init',
      'Bad-Id: id must match',
      'unparsed: in a source, parse must be a function',
      'it needs absent, which is no probe',
      '"full" gives no finding',
      'team.untried: it needs an example',
      'team: effect must match',
      'quiet[0] gets an answer',
      'team.open: event must match',
      '/help is already taken',
      'list of ./index.js must be a function',
    ])
      expect(stdout).to.include(problem);
  });

  for (const name of readdirSync(join(checkout, 'plugins'))) {
    it(`holds ${name} to the same contract`, async () => {
      const { stdout } = await runAic(scratchHome(), [
        'plugins',
        'check',
        join(checkout, 'dist/node_modules/@aic', name),
        '--json',
      ]);
      expect(JSON.parse(stdout).problems).to.deep.equal([]);
    });
  }
});
