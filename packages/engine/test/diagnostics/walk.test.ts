import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { surveyFiles } from '@aic/engine/diagnostics/walk/survey-files';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

describe('walking a disk', () => {
  const home = scratchHome();
  const survey = (bounds) => surveyFiles(home.cwd, '/var', { mounts: [], maxMs: Infinity, ...bounds });
  const largest = (bounds) => survey(bounds).largest.map(({ path }) => path);

  before(() => {
    const noise = (kilobytes) => crypto.getRandomValues(new Uint8Array(kilobytes * 1024));
    linkSync(home.write('var/big file', noise(60)), join(home.cwd, 'var/big file again'));
    home.write('var/mnt/other', noise(40));
    home.write('outside/huge', noise(64));
    symlinkSync(join(home.cwd, 'outside'), join(home.cwd, 'var/link'));
    for (let index = 0; index < 60; index++) home.write(`var/cache/app/${index % 20}/${index}`, '');
  });

  it('counts a file once, and follows no link', () => {
    expect(largest().map((path) => path.replace(' again', ''))).to.deep.equal(['/var/big file', '/var/mnt/other']);
  });

  it('enters no other mount', () => expect(largest({ mounts: [{ point: '/var/mnt' }] })).to.have.length(1));

  it('finds a crowd that is spread over small folders', () => expect(survey().crowded.path).to.equal('/var/cache/app'));

  it('says when its time ran out', () => {
    expect([survey().complete, survey({ maxMs: 0 }).complete]).to.deep.equal([true, false]);
  });
});
