import { readFileSync } from 'node:fs';
import { loadConfig } from '@aic/engine/config/load-config';
import { unknownKeys } from '@aic/engine/config/unknown-keys';
import { setConfigValues } from '@aic/engine/store/write-config';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import fc from 'fast-check';

const CONFIG = `# my settings
[server]
max_buffer_lines = 500 # plenty

[llm]
default_provider = "local"

# at home
[llm.providers.local]
provider_type = "OpenAiCompatible"
model = "small"

[rca_agent]
since = 2026-03-01T09:15:00Z
ratio = 1.0
`;

function saved(content) {
  const home = scratchHome();
  return home.write(home.paths.configFile, content);
}

describe('reading the config', () => {
  it('reads a file saved on Windows the same', () => {
    expect(loadConfig(saved(`\ufeff${CONFIG.replaceAll('\n', '\r\n')}`))).to.deep.equal(loadConfig(saved(CONFIG)));
  });

  const errors = [
    [CONFIG.replace('500', '"500"'), 'line 3: server.max_buffer_lines must be a whole number, not text'],
    [
      CONFIG.replace('"OpenAiCompatible"', '"openai"'),
      'line 10: llm.providers.local.provider_type must be one of OpenAi',
    ],
    ['\n[llm.providers]\n"a.b" = { model = 4 }', 'line 3: llm.providers."a.b".model must be text'],
    [CONFIG.replace('"small"', 'small'), 'line 11: the line for model is not valid TOML. It goes wrong at column 9.'],
    [CONFIG.replace('"small"', '"small'), 'line 11: the line for model is not valid TOML. It ends too early'],
    ['[redact]\npatterns = ["a",', 'The file ends before a quote or a bracket is closed'],
    [`${CONFIG}ratio = 2\n`, 'line 16'],
    [Buffer.from(`\ufeff${CONFIG}`, 'utf16le'), 'is not UTF-8 text'],
  ];
  for (const [content, message] of errors) {
    it(`says "${message}"`, () => {
      const file = saved(content);
      expect(() => loadConfig(file))
        .to.throw(message)
        .and.include({ exitCode: 2 })
        .and.property('message')
        .includes(file);
    });
  }

  it('finds unknown keys with the nearest known name, and ignores the tables of the Rust tool', () => {
    const config = loadConfig(saved(`lang = "ko"\n${CONFIG.replace('model', 'modle')}[lmm]\n[team]\n`));
    expect(unknownKeys(config)).to.deep.equal([
      { key: 'lang', nearest: 'llm.lang' },
      { key: 'llm.providers.local.modle', nearest: 'llm.providers.local.model' },
      { key: 'lmm', nearest: 'llm' },
      { key: 'team', nearest: undefined },
    ]);
  });
});

describe('writing the config', () => {
  it('changes one value and nothing else', async () => {
    const file = saved(CONFIG);
    await setConfigValues(file, [[['server', 'max_buffer_lines'], 9]]);
    expect(readFileSync(file, 'utf8')).to.equal(CONFIG.replace('500', '9'));
  });

  it("gives a new table its own header, in the file's line ending", async () => {
    const file = saved(CONFIG.replaceAll('\n', '\r\n'));
    await setConfigValues(file, [[['llm', 'providers', 'new one', 'model'], 'big']]);
    expect(readFileSync(file, 'utf8')).to.equal(
      `${CONFIG}\n[llm.providers."new one"]\nmodel = "big"\n`.replaceAll('\n', '\r\n'),
    );
  });

  for (const newline of ['\n', '\r\n']) {
    it(`leaves a comment with the table that it heads, with ${JSON.stringify(newline)}`, async () => {
      const [llm, a, b] = ['[llm]\nlang = "ko"\n', '\n# A\n[team.a]\nx = 1\n', '\n# B\n# and more\n[team.b]\nx = 2\n'];
      const file = saved((llm + a + b).replaceAll('\n', newline));
      await setConfigValues(file, [
        [['llm', 'default_provider'], 'b'],
        [['team', 'a'], undefined],
      ]);
      expect(readFileSync(file, 'utf8')).to.equal(`${llm}default_provider = "b"\n${b}`.replaceAll('\n', newline));
    });
  }

  it('loses nothing to parallel writers', async () => {
    const file = saved(CONFIG);
    await Promise.all(
      Array.from({ length: 10 }, (_, n) => setConfigValues(file, [[['llm', 'providers', `p${n}`, 'model'], 'm']])),
    );
    expect(Object.keys(loadConfig(file).llm.providers)).to.have.length(11);
  });

  it('keeps any text as text', async () => {
    const file = saved(CONFIG);
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.string({ unit: 'binary' }), fc.string()), async (text) => {
        await setConfigValues(file, [[['llm', 'lang'], text]]);
        expect(loadConfig(file).llm.lang).to.equal(text);
      }),
      { seed: 7, numRuns: 60 },
    );
    expect(readFileSync(file, 'utf8')).to.include('# at home');
  });
});
