import { MarkdownStream } from '@aic/cli/ui/markdown-stream';
import { renderMarkdown } from '@aic/cli/ui/render-markdown';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { expect } from 'chai';
import fc from 'fast-check';

const TABLE = `| PID | Name | Check |
|--:|:-:|---|
| 9 | **한글** | Its log was deleted but is still open: \`lsof +L1 | head\` |
| 412 | java | a \\| b<br>c |
`;

function render(text, size, columns = 80, style = styleFor({})) {
  const stream = new MarkdownStream(style, { columns });
  let output = '';
  for (let at = 0; at < text.length; at += size) output += stream.write(text.slice(at, at + size));
  return output + stream.end();
}

describe('streamed markdown', () => {
  it('turns marks into layout, and leaves code as it is', () => {
    const text = '## Cause\n- **bold** and `a ** b`\n\n```sh\n# 2 ** `x`\n```\nend *';
    expect(render(text, 1)).to.equal('Cause\n• bold and `a ** b`\n\n  # 2 ** `x`\nend *\n');
  });

  it('paints spans, and drops no star or backtick that is not a mark', () => {
    const style = { ...styleFor({}), bold: (text) => `<${text}>`, cyan: (text) => `{${text}}` };
    expect(render('**see `a**b`**가, ``x`y``', 1, 80, style)).to.equal('<see {a**b}>가, {x`y}\n');
    const text = 'find src/**/*.ts **/*.js -name *log*, 2**3**4 and a ` alone\n| not | a table\n';
    expect(render(text, 1, 80, style)).to.equal(text);
  });

  it('knows fences with a title, in a list, of tildes and around another', () => {
    const text = '1. Run\n   ```sh title="x"\n   ls **a**\n   ```\n~~~\n| b |\n~~~\n````md\n```\n````\n**end**';
    expect(render(text, 1)).to.equal('1. Run\n  ls **a**\n  | b |\n  ```\nend\n');
  });

  it('lays a table out in columns, and wraps its prose but not its commands', () => {
    expect(render(`${TABLE}After.`, 1, 41).split('\n')).to.deep.equal([
      '  PID  Name  Check',
      '  ───  ────  ───────────────────────────',
      '    9  한글  Its log was deleted but is',
      '             still open:',
      '             `lsof +L1 | head`',
      '  412  java  a | b',
      '             c',
      'After.',
      '',
    ]);
  });

  it("lists a table's rows where its columns do not fit", () => {
    expect(render(TABLE, 1, 25)).to.match(/^PID: 9\nName: 한글\nCheck: Its .* head`\n\nPID: 412\n/);
  });

  it('breaks a whole answer between words, and not inside a command', () => {
    const rows = renderMarkdown('To see what fills it, run `du -sh /var/log` first.', { isTTY: true, columns: 36 });
    expect(rows.map((row) => stripEscapes(row).replaceAll('`', ''))).to.deep.equal([
      'To see what fills it, run',
      'du -sh /var/log first.',
    ]);
  });

  it('reads the same however it is cut', () => {
    const part = fc.constantFrom(
      'word',
      ' ',
      '\n',
      '**',
      '*',
      '`',
      '|',
      '\n|-|\n',
      '~~~',
      '`x`',
      '# ',
      '- ',
      '\n```sh\n',
      '\n```\n',
      '한글',
    );
    fc.assert(
      fc.property(fc.array(part, { maxLength: 20 }), fc.integer({ min: 1, max: 6 }), (parts, size) => {
        expect(render(parts.join(''), size)).to.equal(render(parts.join(''), 1000));
      }),
      { seed: 3, numRuns: 1000 },
    );
  });
});
