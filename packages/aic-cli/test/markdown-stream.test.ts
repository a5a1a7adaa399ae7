import { MarkdownStream } from '@aic/cli/ui/markdown-stream';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { expect } from 'chai';
import fc from 'fast-check';

function render(text, size) {
  const stream = new MarkdownStream(styleFor({}));
  let output = '';
  for (let at = 0; at < text.length; at += size) output += stream.write(text.slice(at, at + size));
  return output + stream.end();
}

describe('streamed markdown', () => {
  it('turns marks into layout, and leaves code as it is', () => {
    const text = '## Cause\n- **bold** and `a ** b`\n\n```sh\n# 2 ** `x`\n```\nend *';
    expect(render(text, 1)).to.equal('Cause\n• bold and a ** b\n\n  # 2 ** `x`\nend *\n');
  });

  it('reads the same however it is cut', () => {
    const part = fc.constantFrom('word', ' ', '\n', '**', '`x`', '# ', '- ', '\n```sh\n', '\n```\n', '한글');
    fc.assert(
      fc.property(fc.array(part, { maxLength: 20 }), fc.integer({ min: 1, max: 6 }), (parts, size) => {
        expect(render(parts.join(''), size)).to.equal(render(parts.join(''), 1000));
      }),
      { seed: 3, numRuns: 300 },
    );
  });
});
