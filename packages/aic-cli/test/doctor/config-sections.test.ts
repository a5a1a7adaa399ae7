import { readFileSync } from 'node:fs';
import { configCheck } from '@aic/cli/doctor/checks/config';
import { pluginsCheck } from '@aic/cli/doctor/checks/plugins';
import { runAic } from '@aic/test-kit/run-program';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { daemonHome } from '../daemon/daemon-home.ts';

const SECTION = {
  id: 'team.deploy',
  schema: {
    type: 'object',
    properties: {
      region: { type: 'string' },
      retries: { type: 'integer' },
      pin: { type: 'string', writeOnly: true },
      labels: { type: 'object' },
    },
    required: ['region'],
    additionalProperties: false,
  },
};

describe("a plugin's table in the config", () => {
  function engineWith(toml, section = SECTION) {
    const scratch = scratchHome();
    scratch.writeConfig(toml);
    return scratchEngine(scratch, [{ plugin: 'team', hooks: { configSections: () => [section] } }]);
  }

  for (const [settings, status, detail] of [
    ['region = "eu"\nlabels = { any = { depth = 1 } }', 'pass', 'is valid'],
    ['region = "eu"\nretires = 2', 'warn', 'team.deploy.retires (did you mean team.deploy.retries?)'],
    ['region = "eu"\nretries = "2"', 'fail', 'line 3: team.deploy.retries must be a whole number'],
    ['retries = 2', 'fail', "line 1: team.deploy must have required property 'region'"],
  ]) {
    it(`is judged by doctor: ${detail}`, async () => {
      const result = await configCheck(engineWith(`[team.deploy]\n${settings}\n`)).run();
      expect(result.status).to.equal(status);
      expect(result.detail).to.include(detail);
    });
  }

  it('fails the plugin, and not the config, when its schema is none', async () => {
    const engine = engineWith('', { id: 'team', schema: { type: 'table' } });
    expect((await pluginsCheck(engine).run()).status).to.equal('fail');
    expect((await configCheck(engine).run()).status).to.equal('pass');
  });

  it('is typed, checked and masked by aic config', async () => {
    const { scratch, addPlugin } = daemonHome();
    addPlugin('team', { 'aic:config-sections': 'sections' }, `exports.sections = () => [${JSON.stringify(SECTION)}];`);
    const config = (...args) => runAic(scratch, ['config', ...args]);
    expect((await config('set', 'team.deploy.pin', '1234')).code).to.equal(0);
    const [wrong, unknown, shown] = await Promise.all([
      config('set', 'team.deploy.retries', 'many'),
      config('set', 'team.deploy.colour', 'red'),
      config('get', 'team.deploy.pin'),
    ]);
    expect([wrong.code, unknown.code, shown.stdout]).to.deep.equal([2, 2, '********\n']);
    expect(wrong.stderr).to.include('team.deploy.retries must be a whole number');
    expect(readFileSync(scratch.paths.configFile, 'utf8')).to.match(/pin = "1234"\n$/);
  });
});
