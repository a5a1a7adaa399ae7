import { existsSync, readFileSync } from 'node:fs';
import { migrateKeys } from '@aic/engine/audit/migrate-keys';
import { useSecret } from '@aic/engine/audit/use-secret';
import { verifyLog } from '@aic/engine/audit/verify-log';
import { readKeychain, writeKeychain } from '@aic/engine/config/keychain';
import { resolveSecret } from '@aic/engine/config/secrets';
import { needsPrograms } from '@aic/test-kit/needs';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { KEYRING_PROGRAMS, startKeyring, type ScratchKeyring } from '@aic/test-kit/scratch-keyring';
import { expect } from 'chai';
import { auditHome } from './audit-home.ts';

const CONFIG = `# mine
[llm.providers.work]
api_key = "plain-work-key" # rotate in May
[llm.providers.home]
api_key = "env:HOME_KEY"
[aicd.webhook]
secret = "plain-hook-secret"
`;
const codeOf = (work: Promise<unknown>) => work.catch((error) => error.code);

function configured(env = {}) {
  const scratch = scratchHome(env);
  scratch.writeConfig(CONFIG);
  return { engine: scratchEngine(scratch), config: () => readFileSync(scratch.paths.configFile, 'utf8') };
}

describe('the keychain', () => {
  let keyring: ScratchKeyring;
  beforeEach(async function () {
    needsPrograms(this, ...KEYRING_PROGRAMS);
    keyring = await startKeyring();
  });
  afterEach(() => keyring?.stop());

  it('resolves a reference, and audits the use without the value', async () => {
    const home = await auditHome(0, keyring.env);
    const engine = scratchEngine(home.scratch);
    expect(await codeOf(resolveSecret(engine, 'keychain:work'))).to.equal('secret.missing');
    await writeKeychain(engine, 'work', 'pässword "1"\n');
    expect(await useSecret(engine, 'keychain:work', 'a test')).to.equal('pässword "1"\n');
    expect((await home.entries())[0]?.data).to.deep.equal({ purpose: 'a test', source: 'keychain' });

    const off = { ...engine, env: { ...engine.env, AIC_NO_KEYCHAIN: '1' } };
    expect(await codeOf(resolveSecret(off, 'keychain:work'))).to.equal('keychain.off');
  });

  it('takes the plaintext keys, keeping comments and entries that are in use', async () => {
    const { engine, config } = configured(keyring.env);
    await writeKeychain(engine, 'work', 'another key');
    await migrateKeys(engine);
    expect(config()).to.equal(
      CONFIG.replace('plain-work-key', 'keychain:work-2').replace('plain-hook-secret', 'keychain:aicd.webhook.secret'),
    );
    expect(await readKeychain(engine, 'work')).to.equal('another key');
    expect(await readKeychain(engine, 'work-2')).to.equal('plain-work-key');
  });

  it("leaves a server's ordinary variables in the config, since what is in the keychain is redacted", async () => {
    const scratch = scratchHome(keyring.env);
    const env = '{ STAGE = "production", API_TOKEN = "plain-token", DB = "postgres://app:hunter2@db/app" }';
    scratch.writeConfig(`[mcp.servers.s]\nenv = ${env}\n`);
    await migrateKeys(scratchEngine(scratch));
    const { STAGE, API_TOKEN, DB } = scratchEngine(scratch).config.mcp.servers.s.env;
    expect(STAGE).to.equal('production');
    for (const moved of [API_TOKEN, DB]) expect(moved).to.match(/^keychain:/);
  });

  it('says that it is locked, and leaves the config as it was', async () => {
    const { engine, config } = configured(keyring.env);
    await writeKeychain(engine, 'stored', 'a value');
    await keyring.lock();
    expect(await codeOf(resolveSecret(engine, 'keychain:stored'))).to.equal('keychain.locked');
    expect(await codeOf(migrateKeys(engine))).to.equal('keychain.locked');
    expect(config()).to.equal(CONFIG);
  });

  it('is given up on when it is frozen', async () => {
    keyring.freeze();
    const { engine } = configured(keyring.env);
    expect(await codeOf(readKeychain(engine, 'work', 700))).to.equal('keychain.timeout');
    // Longer than the test may take: it is not waited for again.
    expect(await codeOf(readKeychain(engine, 'work', 600_000))).to.equal('keychain.timeout');
  });

  it('holds the audit key for those who opt in, and no file key is made over that chain', async () => {
    const home = await auditHome(1, { ...keyring.env, AIC_AUDIT_KEYCHAIN: '1' });
    expect(await readKeychain(scratchEngine(home.scratch), 'audit_hmac')).to.match(/^[0-9a-f]{64}$/);

    const forcedOff = scratchEngine({ ...home.scratch, env: { ...home.scratch.env, AIC_NO_KEYCHAIN: '1' } });
    await forcedOff.audit.record('meanwhile', {});
    expect(forcedOff.warnings.join()).to.contain('AIC_AUDIT_KEYCHAIN=1');
    expect((await verifyLog(forcedOff)).status).to.equal('no_key');
    expect(existsSync(home.files.key)).to.equal(false);

    await home.record();
    expect(await home.verify()).to.include({ status: 'intact', entries: 3, key: 'keychain' });
  });

  it('takes over the key of a chain that began with a file', async () => {
    const home = await auditHome(1, keyring.env);
    home.scratch.env.AIC_AUDIT_KEYCHAIN = '1';
    await home.record();
    await migrateKeys(scratchEngine(home.scratch));
    expect(existsSync(home.files.key)).to.equal(false);
    expect(await home.verify()).to.include({ status: 'intact', entries: 3, key: 'keychain' });
  });
});

describe('a host with no keychain', () => {
  const noBus = () => ({ DBUS_SESSION_BUS_ADDRESS: `unix:path=${scratchHome().root}/bus` });
  before(function () {
    // Elsewhere the keychain is the developer's own.
    if (process.platform !== 'linux') this.skip();
  });

  it('keeps its plaintext keys, and is told why', async () => {
    const { engine, config } = configured(noBus());
    expect(await codeOf(migrateKeys(engine))).to.equal('keychain.unavailable');
    expect(config()).to.equal(CONFIG);
  });

  it('goes on with a file key that fits, even after opting in', async () => {
    const home = await auditHome(1, noBus());
    home.scratch.env.AIC_AUDIT_KEYCHAIN = '1';
    expect(await home.record()).to.deep.equal([]);
    expect(await home.verify()).to.include({ status: 'intact', entries: 2, key: 'file' });
  });
});
