import { expect } from 'chai';
import fc from 'fast-check';
import { answerLanguage } from '@aic/engine/llm/language';
import { ThinkFilter } from '@aic/engine/llm/think-filter';
import { estimateTokens } from '@aic/engine/llm/tokens';

describe('estimateTokens', () => {
  // Counted with OpenAI's cl100k_base.
  for (const [text, real] of [
    ['The build failed because the disk has no space left.', 11],
    ['2026-03-01T09:15:00.120Z ERROR [pool-3-thread-17] c.a.OrderSvc - timeout after 30012ms 10.2.33.4:5432', 46],
    ['sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08', 46],
    ['q83vEjRWeJC6zf8Zk1Tn0pLm4Xy7Hs2dGf9Ab+Qw/eRt5UiO', 41],
    ['디스크에 남은 공간이 없어서 빌드가 실패했습니다.', 25],
    ['磁盘空间不足，构建失败。', 15],
    ['Сборка не удалась: на диске нет места.', 18],
  ]) {
    it(`is near the real count of ${text}`, () => {
      expect(estimateTokens(text)).to.be.within(real * 0.9, real * 1.5);
    });
  }
});

describe('answerLanguage', () => {
  for (const [lang, env, expected] of [
    [undefined, {}, 'English'],
    [undefined, { LANG: 'C.UTF-8' }, 'English'],
    ['auto', { LANG: 'ko_KR.UTF-8' }, 'Korean'],
    ['Auto', { LC_ALL: '', LC_MESSAGES: 'de_DE@euro', LANG: 'ko_KR' }, 'German'],
    ['auto', { LC_ALL: 'POSIX', LC_MESSAGES: 'de_DE' }, 'English'],
    ['auto', { LANG: 'zh_TW.UTF-8' }, 'Traditional Chinese'],
    ['auto', { LANG: 'xx_YY' }, 'English'],
    ['korean', { LANG: 'ja_JP' }, 'Korean'],
    ['JA', {}, 'Japanese'],
    ['pt-BR', {}, 'Portuguese'],
    ['한국어', {}, '한국어'],
  ]) {
    it(`is ${expected} for ${lang} under ${JSON.stringify(env)}`, () => {
      expect(answerLanguage({ config: { llm: { lang } }, env })).to.equal(expected);
    });
  }
});

describe('ThinkFilter', () => {
  const filtered = (pieces) => {
    const filter = new ThinkFilter();
    return pieces.map((piece) => filter.write(piece)).join('') + filter.end();
  };

  it('drops every leading block, and keeps what only looks like the start of one', () => {
    expect(filtered(['<think></think> <thinking>a</think>b</thinking>\nc'])).to.equal('c');
    expect(filtered(['<thin'])).to.equal('<thin');
    expect(filtered(['<things>'])).to.equal('<things>');
  });

  it('gives the same answer however the stream is split', () => {
    const parts = fc.array(
      fc.constantFrom('<think>', '</think>', '<thinking>', '</thinking>', '<', '</', ' ', '\n', 'a'),
    );
    fc.assert(
      fc.property(parts, (pieces) => filtered([...pieces.join('')]) === filtered([pieces.join('')])),
      { seed: 1, numRuns: 500 },
    );
  });
});
