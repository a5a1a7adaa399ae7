import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import fc from 'fast-check';
import { parseSource } from '../../src/plugins/install/plugin-source.ts';
import { packPlugin, writePlugin } from './team-plugin.ts';

describe('what aic plugins install is given', () => {
  const home = scratchHome();
  packPlugin(writePlugin(home, 'dir/team'));
  writePlugin(home, 'rca');
  writePlugin(home, 'mine');

  const KINDS = {
    shipped: ['rca', 'plugin-rca', '@aic/plugin-rca', 'rca@latest', 'RCA'],
    tarball: ['dir/team.tgz', 'file:dir/team.tgz', `file://${home.cwd}/dir/team.tgz`],
    folder: ['dir/team', './rca', 'mine', `${home.cwd}/mine/`],
    git: [
      'git+ssh://git@host.test/a.git#v1',
      'git@host.test:a/b.git',
      'https://host.test/a/b',
      'github:a/b',
      'git+file:///srv/a',
      'file:///srv/a.git',
      'file:///srv/a#v1',
    ],
    download: ['https://host.test/team-1.0.0.tgz'],
    registry: ['team', '@acme/checks@^2', 'npm:snapshots', 'npm:mine'],
  };
  for (const [kind, examples] of Object.entries(KINDS)) {
    it(`is read as ${kind}`, () => {
      for (const typed of examples) {
        const source = parseSource(home, typed);
        expect(source.kind, typed).to.equal(kind);
        expect(parseSource({ ...home, cwd: home.home }, source.spec), typed).to.deep.equal(source);
      }
    });
  }

  it("never sends aic's names, or a slip of one, to a registry", () => {
    for (const typed of [
      'aic',
      'aicd@1',
      'npm:aic',
      '@aic/plugin-sdk',
      'npm:@aic/plugin-rca',
      'rca@9.0.0',
      'snapshots',
    ])
      expect(() => parseSource(home, typed), typed).to.throw(/aic ships/);
    expect(() => parseSource(home, 'npm:team@npm:aic')).to.throw('names no plugin');
  });

  it('names a path that is missing', () => {
    for (const typed of ['gone.tgz', 'dir/gone']) expect(() => parseSource(home, typed)).to.throw('does not exist');
  });

  it('is a clear error or a source that git and npm cannot take for an option', () => {
    const pieces = fc.constantFrom(
      '-',
      '--x',
      'a',
      '@',
      ':',
      '/',
      '#',
      ' ',
      'git+',
      'https://',
      'file://',
      'npm:',
      '.tgz',
      '%',
    );
    const holds = (parts) => {
      let source;
      try {
        source = parseSource(home, parts.join(''));
      } catch (error) {
        return error.name === 'AicError';
      }
      return ![source.url, source.ref, source.wanted].some((word) => word?.startsWith('-'));
    };
    fc.assert(fc.property(fc.array(pieces, { maxLength: 6 }), holds), { seed: 1, numRuns: 500 });
  });
});
