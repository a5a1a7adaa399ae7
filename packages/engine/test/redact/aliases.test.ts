import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const PERSONAL = {
  ipv4: ['10.0.0.5', '203.0.113.9', '8.8.8.8'],
  ipv6: ['2001:db8::1', 'fe80::42:acff:fe11:2', '2001:0db8:85a3:0000:0000:8a2e:0370:7334'],
  email: ['jo.kim+ci@mail.example.co.kr'],
  phone: [
    '010-1234-5678',
    '01012345678',
    '02-123-4567',
    '+82 10-1234-5678',
    '(415) 555-2671',
    '415-555-2671',
    '+14155552671',
  ],
  resident_number: ['900101-1234567'],
  ssn: ['078-05-1120'],
  card: ['4111111111111111', '5500 0000 0000 0004', '4111-1111-1111-1111', '378282246310005'],
};

describe('aliases', () => {
  for (const [kind, values] of Object.entries(PERSONAL)) {
    it(`stand for ${kind}, and turn back`, () => {
      const { redactor } = scratchEngine();
      for (const value of values) {
        const alias = redactor.redact(value);
        expect(alias, value).to.match(new RegExp(`^${kind}_[0-9a-f]{12}$`));
        for (const text of ['to X.', 'addr:X, next', '"X"', '[X]:80', 'X: refused', 'a=X&b', '번호X입니다']) {
          expect(redactor.redact(text.replace('X', value))).to.equal(text.replace('X', alias));
        }
        expect(redactor.restore(`ping ${alias}`)).to.equal(`ping ${value}`);
      }
    });
  }

  it('find addresses among ports, ranges and users', () => {
    const text = 'root@203.0.113.9:22 203.0.113.9.443 > 10.0.0.0/8 203.0.113.1-203.0.113.9 http://203.0.113.9/x';
    expect(
      scratchEngine()
        .redactor.redact(text)
        .replace(/ipv4_\w{12}/g, 'X'),
    ).to.equal('root@X:22 X.443 > X/8 X-X http://X/x');
  });

  it('are the same in every run of one user, and differ between users', async () => {
    const home = scratchHome();
    const first = scratchEngine(home);
    const alias = first.redactor.redact('10.0.0.5');
    await first.close();

    const { redactor } = scratchEngine(home);
    expect(redactor.restoreIssued(alias)).to.equal(alias);
    expect(redactor.restore(alias)).to.equal('10.0.0.5');
    expect(redactor.redact('10.0.0.5')).to.equal(alias);
    expect(scratchEngine().redactor.redact('10.0.0.5')).not.to.equal(alias);
  });

  it('are kept encrypted in private files, and parallel writers lose none', async () => {
    const home = scratchHome();
    const engines = Array.from({ length: 20 }, () => scratchEngine(home));
    const aliases = engines.map(({ redactor }, index) => redactor.redact(`10.0.0.${index}`));
    await Promise.all(engines.map((engine) => engine.close()));

    expect(aliases.map((alias) => scratchEngine(home).redactor.restore(alias))).to.deep.equal(
      aliases.map((_, index) => `10.0.0.${index}`),
    );
    const vault = join(home.paths.state, 'vault');
    for (const file of readdirSync(vault).map((name) => join(vault, name))) {
      expect(readFileSync(file, 'latin1')).not.to.include('10.0.0.');
      expect(statSync(file).mode & 0o777).to.equal(0o600);
    }
  });

  it('still hide data when the master key is lost, and leave the vault as it is', async () => {
    const home = scratchHome();
    scratchEngine(home).redactor.redact('10.0.0.5');
    const keys = readFileSync(join(home.paths.state, 'vault/keys.json'));
    rmSync(join(home.paths.configDir, 'master.key'));

    const engine = scratchEngine(home);
    expect(engine.redactor.redact('10.0.0.5')).to.match(/^ipv4_/);
    await engine.close();
    expect(engine.warnings.join()).to.include('master.key is missing');
    expect(readFileSync(join(home.paths.state, 'vault/keys.json'))).to.deep.equal(keys);
  });
});
