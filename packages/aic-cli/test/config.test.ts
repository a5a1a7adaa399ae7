import { lstatSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

describe('aic config', () => {
  it('sets a value in a new private file, and gets it back', async () => {
    const home = scratchHome();
    expect(await runAic(home, ['config', 'set', 'llm.request_timeout_secs', '45'])).to.include({ code: 0, stdout: '' });
    expect(readFileSync(home.paths.configFile, 'utf8')).to.equal('[llm]\nrequest_timeout_secs = 45\n');
    expect(statSync(home.paths.configFile).mode & 0o777).to.equal(0o600);
    expect(await runAic(home, ['config:get', 'llm.request_timeout_secs'])).to.include({ code: 0, stdout: '45\n' });
  });

  it("takes a rule's id as it is typed, in a command and in the file", async () => {
    const home = scratchHome();
    await runAic(home, ['config', 'set', 'diagnose.thresholds.disk.full', '80']);
    expect(readFileSync(home.paths.configFile, 'utf8')).to.include('"disk.full" = 80');
    expect((await runAic(home, ['config', 'get', 'diagnose.thresholds.disk.full'])).stdout).to.equal('80\n');
    home.writeConfig('[diagnose.thresholds]\ndisk.full = 80\n');
    await runAic(home, ['config', 'set', 'diagnose.thresholds.disk.full', '70']);
    expect((await runAic(home, ['config', 'get', 'diagnose.thresholds.disk.full'])).stdout).to.equal('70\n');
    await runAic(home, ['config', 'unset', 'diagnose.thresholds.disk.full']);
    expect(readFileSync(home.paths.configFile, 'utf8')).not.to.include('full');
  });

  it('unsets a key, be it wrong or unknown, and a table', async () => {
    const home = scratchHome();
    home.writeConfig(
      '# mine\n[llm]\nlang = 5\nlnag = "ko"\nconnect_timeout_secs = 3\n\n[llm.providers.old]\nmodel = "m"\n',
    );
    const removed = async (key) => JSON.parse((await runAic(home, ['config', 'unset', key, '--json'])).stdout).removed;
    for (const key of ['llm.lang', 'llm.lnag', 'llm.providers.old']) expect(await removed(key), key).to.equal(true);
    expect(await removed('llm.lang')).to.equal(false);
    expect(readFileSync(home.paths.configFile, 'utf8'))
      .to.match(/^# mine\n\[llm\]\nconnect_timeout_secs = 3\n/)
      .and.not.include('old');
  });

  it('mends a wrong type, through a link', async () => {
    const home = scratchHome();
    home.writeConfig('');
    rmSync(home.paths.configFile);
    symlinkSync(home.write('dotfiles/aic.toml', '[llm]\nlang = 5 # mine\n'), home.paths.configFile);
    const broken = await runAic(home, ['config', 'show']);
    expect(broken.code).to.equal(2);
    expect(broken.stderr).to.include(`${home.paths.configFile}, line 2: llm.lang must be text in quotes`);

    await runAic(home, ['config', 'set', 'llm.lang', 'korean']);
    expect(lstatSync(home.paths.configFile).isSymbolicLink()).to.equal(true);
    expect(readFileSync(home.paths.configFile, 'utf8')).to.equal('[llm]\nlang = "korean" # mine\n');
  });

  it('masks secrets, under unknown keys and in URLs too', async () => {
    const home = scratchHome();
    home.writeConfig(`
      [llm.providers.a]
      api_key = "first-secret"
      apikey = "second-secret"
      endpoint = "http://bob:third-secret@localhost/v1"
      [llm.providers.b]
      api_key = "env:MY_KEY"
      [aicd.exporter]
      token = "fourth-secret"`);
    for (const args of [['show'], ['show', '--json'], ['get', 'llm']]) {
      const { stdout } = await runAic(home, ['config', ...args]);
      expect(stdout).to.include('env:MY_KEY').and.not.to.include('-secret');
    }
  });

  it('refuses a misspelt key or a wrong value, and names what was meant', async () => {
    const home = scratchHome();
    const misspelt = await runAic(home, ['config', 'set', 'llm.lnag', 'korean']);
    expect(misspelt.code).to.equal(2);
    expect(misspelt.stderr).to.include('Did you mean llm.lang?');
    const wrong = await runAic(home, ['config', 'set', 'server.max_buffer_lines', 'many']);
    expect(wrong.code).to.equal(2);
    expect(wrong.stderr).to.include('server.max_buffer_lines must be a whole number');
  });
});
