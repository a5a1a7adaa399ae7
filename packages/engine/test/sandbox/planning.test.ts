import { expect } from 'chai';
import fc from 'fast-check';
import { isWithin } from '@aic/engine/policy/real-path';
import { carve } from '@aic/engine/sandbox/carve';
import { QUICK_SCAN, scanSecretNames } from '@aic/engine/sandbox/scan-secret-names';
import { seatbeltProfile } from '@aic/engine/sandbox/seatbelt';
import { scratchHome } from '@aic/test-kit/scratch-home';

describe('carve', () => {
  it('covers every file that is in no hole, and no other', () => {
    const scratch = scratchHome();
    const names = ['a', 'ab', 'é'];
    const files = names.flatMap((x) => names.flatMap((y) => names.map((z) => scratch.write(`${x}/${y}/${z}`, ''))));
    const path = fc
      .array(fc.constantFrom(...names, 'absent'), { maxLength: 3 })
      .map((parts) => [scratch.cwd, ...parts].join('/'));
    fc.assert(
      fc.property(path, fc.array(path, { maxLength: 5 }), (root, holes) => {
        const allowed = carve(root, holes, 'utf8');
        const inAny = (folders) => (file) => folders.some((folder) => isWithin(file, folder));
        expect(files.filter(inAny(allowed))).to.deep.equal(
          files.filter((file) => isWithin(file, root) && !inAny(holes)(file)),
        );
      }),
      { seed: 3, numRuns: 200 },
    );
  });
});

describe('scanSecretNames', () => {
  const scratch = scratchHome();
  const [shallow, deep] = [scratch.write('.env', ''), scratch.write('a/b/c/tls.key', '')];
  for (const file of ['credentials/index.ts', 'id_maps/list.txt', 'node_modules/x/test.pem']) scratch.write(file, '');

  it('finds secret names, and takes no source folder for one', () => {
    expect(scanSecretNames([scratch.cwd], QUICK_SCAN)).to.deep.equal({ secrets: [shallow, deep], complete: true });
  });

  it('finds the shallowest first, and says when it has hit its bound', () => {
    expect(scanSecretNames([scratch.cwd], { entries: 20, skip: [] })).to.deep.equal({
      secrets: [shallow],
      complete: false,
    });
  });
});

describe('the Seatbelt profile', () => {
  const plan = { masked: [], readOnly: [], readable: [], writable: [], sockets: [], tcp: [], udp: [] };

  it('grants no write and no network by default, and has no rule without a filter', () => {
    const profile = seatbeltProfile(plan, undefined, false);
    expect(profile).to.match(/^\(version 1\)\n\(deny default\)/);
    expect(profile).to.not.match(/file-write\*|network-|mDNSResponder|trustd|\/dev\/tty/);
  });

  it('puts denials after grants, and pins the folders above a secret', () => {
    const profile = seatbeltProfile({ ...plan, writable: ['/w'], masked: ['/w/a/.env'], tcp: [6443] }, '/t', false);
    const order = [
      '(allow file-write*\n  (subpath "/w")',
      '(remote tcp "*:6443")',
      '(deny file-read-data\n  (subpath "/w/a/.env")',
    ];
    const positions = [...order, '(deny file-write-unlink\n  (literal "/w/a")'].map((rule) => profile.indexOf(rule));
    expect(positions).to.deep.equal(positions.filter((at) => at >= 0).toSorted((a, b) => a - b));
    expect(profile).to.not.include('remote udp');
  });

  it("keeps a file's name inside its quotes", () => {
    const profile = seatbeltProfile({ ...plan, masked: ['/w/x\\")) (allow default) (".pem'] }, undefined, false);
    expect(profile.replace(/"(?:[^"\\]|\\.)*"/g, '')).to.not.include('allow default');
  });
});
