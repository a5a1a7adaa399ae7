import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dataKey, DataKeys, destroyDataKey } from '@aic/engine/store/data-keys';
import { destroyKeyring } from '@aic/engine/store/destroy-keyring';
import { keyringPath } from '@aic/engine/store/keyring-file';
import { masterKeyFile } from '@aic/engine/store/master-key';
import { planRotation, rotateKeys } from '@aic/engine/store/rotate-keys';
import { Vault } from '@aic/engine/store/vault';
import { needsPrograms } from '@aic/test-kit/needs';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { KEYRING_PROGRAMS, startKeyring } from '@aic/test-kit/scratch-keyring';
import { expect } from 'chai';

async function sealedHome(env = {}) {
  const engine = scratchEngine(scratchHome(env));
  const sealed = (await dataKey(engine, 'chat:one')).seal('the plan');
  await new Vault(engine).add([['ip_0123456789ab', '10.1.2.3']]);
  const readBack = () => [new DataKeys(engine).unseal(sealed), new Vault(engine).get('ip_0123456789ab')];
  return { engine, sealed, readBack };
}

const WHOLE = ['the plan', '10.1.2.3'];

describe('data keys', () => {
  it('are separate, so that destroying one leaves the others', async () => {
    const { engine, sealed } = await sealedHome();
    const other = (await dataKey(engine, 'chat:two')).seal('another');
    await destroyDataKey(engine, 'chat:one');
    expect(() => new DataKeys(engine).unseal(sealed)).to.throw('The key of chat:one is not in');
    expect(new DataKeys(engine).unseal(other)).to.equal('another');
  });

  it('do not outlive their end in what a killed write left behind', async () => {
    const { engine } = await sealedHome();
    const leftover = `${keyringPath(engine.paths)}.4242-abc.tmp`;
    writeFileSync(leftover, readFileSync(keyringPath(engine.paths)));
    await destroyDataKey(engine, 'chat:one');
    expect(existsSync(leftover)).to.equal(false);
  });

  it('refuse text that was changed or moved under another key', async () => {
    const { engine, sealed } = await sealedHome();
    await dataKey(engine, 'chat:two');
    for (const text of [sealed.slice(0, -4), sealed.replace('chat:one', 'chat:two'), 'plain']) {
      expect(() => new DataKeys(engine).unseal(text)).to.throw('damaged');
    }
  });

  it('are all kept when they are made during rotations', async () => {
    const { engine } = await sealedHome();
    const ids = ['a', 'b', 'c', 'a', 'b', 'c'];
    const [sealed] = await Promise.all([
      Promise.all(ids.map(async (id) => (await dataKey(engine, `chat:${id}`)).seal(id))),
      rotateKeys(engine),
      rotateKeys(engine),
    ]);
    expect(sealed.map((text) => new DataKeys(engine).unseal(text))).to.deep.equal(ids);
  });

  it('say whether the master key is missing or wrong', async () => {
    const { engine, readBack } = await sealedHome();
    writeFileSync(masterKeyFile(engine.paths), 'ab'.repeat(32));
    expect(readBack).to.throw('is not the one that the data was sealed with');
    rmSync(masterKeyFile(engine.paths));
    expect(readBack).to.throw('is missing');
  });
});

describe('a rotation', () => {
  it('leaves the old master key useless', async () => {
    const { engine, readBack } = await sealedHome();
    const old = readFileSync(masterKeyFile(engine.paths), 'utf8');
    await rotateKeys(engine);
    expect(readBack()).to.deep.equal(WHOLE);
    expect(readFileSync(masterKeyFile(engine.paths), 'utf8')).not.to.contain(old.trim());
    writeFileSync(masterKeyFile(engine.paths), old);
    expect(readBack).to.throw('is not the one');
  });

  it('loses nothing wherever it stops, even twice running', async () => {
    for (const first of [1, 2]) {
      for (const second of [1, 2, 3]) {
        const { engine, readBack } = await sealedHome();
        for (const done of [first, second]) {
          for (const step of planRotation(engine).steps.slice(0, done)) await step();
          expect(readBack(), `after ${first} and ${second} steps`).to.deep.equal(WHOLE);
        }
      }
    }
  });

  it('moves the master key into the keychain, from where a purge removes it', async function () {
    needsPrograms(this, ...KEYRING_PROGRAMS);
    const keyring = await startKeyring();
    try {
      const { engine, readBack } = await sealedHome(keyring.env);
      await rotateKeys(engine, 'keychain');
      expect(existsSync(masterKeyFile(engine.paths))).to.equal(false);
      expect(readBack()).to.deep.equal(WHOLE);

      const wrapped = readFileSync(keyringPath(engine.paths));
      await destroyKeyring(engine);
      writeFileSync(keyringPath(engine.paths), wrapped);
      expect(readBack).to.throw(/keychain:master_key-\w+ is missing/);
    } finally {
      keyring.stop();
    }
  });
});
