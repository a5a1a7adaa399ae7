import { mkdirSync, symlinkSync } from 'node:fs';
import { appendJsonLines, readJsonLines } from '@aic/engine/store/json-lines';
import { ensureRuntimeFolder, existingRuntimeFolders } from '@aic/engine/store/runtime-folder';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

describe('JSON lines', () => {
  it('skips a torn line and says so, and a later append is whole', async () => {
    const file = scratchHome().write('log.jsonl', '{"n":1}\n{"n":');
    await appendJsonLines(file, [{ n: 3 }]);
    const warnings = [];
    expect(readJsonLines(file, (message) => warnings.push(message))).to.deep.equal([{ n: 1 }, { n: 3 }]);
    expect(warnings.join()).to.include('line 2 is incomplete');
  });
});

describe('the runtime folder', () => {
  it('is refused when it is a link', () => {
    const { paths, cwd } = scratchHome();
    mkdirSync(`${cwd}/elsewhere`);
    symlinkSync(`${cwd}/elsewhere`, paths.runtime);
    expect(() => ensureRuntimeFolder(paths)).to.throw('will not use it');
    expect(existingRuntimeFolders(paths)).to.deep.equal([]);
  });
});
