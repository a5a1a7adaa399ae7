import { readAnswerParts } from '@aic/engine/explain/model/read-answer';
import { expect } from 'chai';
import fc from 'fast-check';

describe("reading a model's answer", () => {
  const fixesIn = (block) => readAnswerParts(`Why.\n${block}`).fixes.map(({ command }) => command);

  it('takes the first prose as the cause, past headings and labels', () => {
    expect(readAnswerParts('## Summary\n\n**Cause:** the disk\nis full [L3, L7].\n\nMore.')).to.include({
      cause: 'the disk is full.',
    });
    expect(readAnswerParts('Full [L3, L7] and [L9].').citedLines).to.deep.equal([3, 7, 9]);
  });

  it('joins the steps of one block, and leaves out comments and printed output', () => {
    expect(fixesIn('```bash\n# first\ncd app # there\nnpm \\\n  ci\n```')).to.deep.equal(['cd app && npm ci']);
    expect(fixesIn('```\n$ npm ci\nadded 5 packages\n```')).to.deep.equal(['npm ci']);
  });

  it('offers nothing that is code, unfinished or to be filled in', () => {
    const blocks = [
      '```c\nint total;\n```',
      '```sh\nrm -r build/ca',
      '```sh\nkill <pid>\n```',
      '```sh\ncat >a <<E\nx\nE\n```',
      '```sh\nlogin [REDACTED:jwt]\n```',
    ];
    for (const block of blocks) expect(fixesIn(block), block).to.deep.equal([]);
  });

  it('gives one-line fixes for any text', () => {
    const part = fc.oneof(fc.string(), fc.constantFrom('\n', '\n```sh\n', '\n```\n', '$ ', '\\\n'));
    fc.assert(
      fc.property(fc.array(part), (parts) =>
        readAnswerParts(parts.join('')).fixes.every(({ command }) => /^.+$/.test(command)),
      ),
      { seed: 5 },
    );
  });
});
