import { createHash, generateKeyPairSync } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import fc from 'fast-check';
import { Digester, digestText } from '../../src/digest/digester.ts';
import { clip } from '../../src/digest/text/clip.ts';
import { realLog, repeat } from './fixtures.ts';

const SEEDED = { seed: 20260301, numRuns: 100 };

function digestBytes(bytes, sizes = [bytes.length]) {
  const digester = new Digester();
  for (let start = 0, turn = 0; start < bytes.length; turn++)
    digester.write(bytes.subarray(start, (start += sizes[turn % sizes.length])));
  return digester.finish();
}
const texts = (text) => digestText(text).lines.map((line) => line.text);

describe('lines as a terminal leaves them', () => {
  const CASES = {
    'CRLF and a byte-order mark': ['\ufeffone\r\ntwo\r\r\n', ['one', 'two']],
    'colours and links': ['\x1b[1;31mred\x1b[0m \x1b]8;;file:///a\x07link\x1b]8;;\x07\n', ['red link']],
    'a progress bar': ['10%\r50%\r\x1b[K100%\r\x1b[K\nnext', ['100%', 'next']],
    'a spinner that returns by column': ['|\x1b[1G/\x1b[1Gdone\n', ['done']],
    backspaces: ['working |\b/\b-\bok\n', ['working ok']],
    'empty lines': ['\n\na\n\n', ['', '', 'a', '']],
    nothing: ['', []],
  };
  for (const [name, [input, lines]] of Object.entries(CASES)) it(name, () => expect(texts(input)).to.eql(lines));

  it('are the same however the bytes are cut into chunks', () => {
    const piece = fc.constantFrom(
      ...[
        '\n',
        '\r\n',
        '\r',
        '\b',
        '\x1b[31m',
        '\x1b',
        '[0m',
        '\ufeff',
        'é',
        '오류',
        '💥',
        ' ',
        'word',
        'error: ',
        '\0',
      ],
      'long line '.repeat(4000),
      'x'.repeat(40_000),
      realLog('link'),
    );
    const bytes = fc.array(fc.oneof({ weight: 9, arbitrary: piece }, fc.uint8Array({ maxLength: 3 })), {
      size: 'medium',
    });
    const sizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 70_000 })), {
      minLength: 1,
    });
    const property = fc.property(bytes, sizes, (pieces, cuts) => {
      const whole = Buffer.concat(pieces.map((one) => Buffer.from(one)));
      const digest = digestBytes(whole);
      expect(digestBytes(whole, cuts)).to.eql(digest);
      for (const { text } of digest.lines) expect(text).to.match(/^[^\x00-\x08\x0a-\x1f]{0,2000}$/);
    });
    fc.assert(property, SEEDED);
  });
});

describe('binary output', () => {
  const log = realLog('make-parallel');
  const noise = Buffer.concat(Array.from({ length: 200 }, (_, n) => createHash('sha256').update(`${n}`).digest()));
  const BINARY = {
    'random bytes': noise,
    gzip: gzipSync(log),
    'an archive of text': Buffer.concat([Buffer.from('field\0\0'.repeat(12)), Buffer.from(log.repeat(20))]),
    zeros: Buffer.alloc(100_000),
    'UTF-16': Buffer.from(log, 'utf16le'),
    'UTF-16 with a byte-order mark': Buffer.from('\ufeff오류', 'utf16le'),
  };
  for (const [name, bytes] of Object.entries(BINARY)) {
    it(`includes ${name}`, () => {
      expect(digestBytes(bytes)).to.deep.include({
        binary: true,
        lines: [],
        cause: undefined,
        totalBytes: bytes.length,
      });
    });
  }

  const TEXT = {
    'Latin-1': Buffer.from(`déjà vu, è così\n${log}`, 'latin1'),
    'a stray NUL': Buffer.from(`a\0b\n${log}`),
    'a hole left by rotation': Buffer.concat([Buffer.alloc(200_000), Buffer.from(log)]),
  };
  for (const [name, bytes] of Object.entries(TEXT))
    it(`does not include a log with ${name}`, () => expect(digestBytes(bytes).cause).to.include('unknown type name'));
});

describe('a very long line', () => {
  for (const [before, after] of [
    [0, 1e5],
    [300, 300],
    [1e5, 0],
    [1e5, 1e5],
  ]) {
    it(`keeps an error that has ${before} words before it and ${after} after`, () => {
      const { evidence, cause } = digestText(
        `${'lorem '.repeat(before)}error: the disk is full ${'ipsum '.repeat(after)}`,
      );
      expect(evidence[0].text).to.include('error: the disk is full').and.have.length.below(2001);
      expect(cause).to.include('error: the disk is full');
    });
  }

  it('keeps the error in minified JSON', () => {
    const members = '"n":1,'.repeat(2000);
    expect(texts(`{${members}"error":"quota_reached",${members}"z":0}`)[0]).to.include('"error":"quota_reached"');
  });

  it('keeps a secret whole and with its label, or not at all', () => {
    const secret = fc.constantFrom(
      'tok_Zq81Zq81Zq81Zq81Zq81Zq81',
      'postgres://app:Zq81,Zq81;Zq81@db/app',
      'Bearer Zq81Zq81Zq81',
      'password = Zq81Zq81',
      '"api_key": "Zq81Zq81"',
    );
    const property = fc.property(
      secret,
      fc.nat(60),
      fc.nat(60),
      fc.integer({ min: 20, max: 400 }),
      (value, a, b, limit) => {
        const clipped = clip(`${'ab '.repeat(a)}${value} error: ${'cd '.repeat(b)}${value} end`, limit);
        expect(clipped.length).to.be.at.most(limit);
        expect(clipped.replaceAll(value, '')).not.to.match(/Zq|81/);
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 2000 });
  });
});

describe('a private key', () => {
  const pem = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' });
  const body = pem.trim().split('\n').slice(1, -1);
  const FORMS = {
    'as it is': pem,
    'behind timestamps': pem.replace(/^(?=.)/gm, '2026-03-01T09:15:00.1234567Z '),
    'indented, with CRLF': pem.replace(/^(?=.)/gm, '    ').replaceAll('\n', '\r\n'),
    'in JSON': `${JSON.stringify({ key: pem })}\n`,
    'with spaces for newlines': `${pem.replaceAll('\n', ' ')}\n`,
    'deep in a long line': `${'word '.repeat(13_000)}${pem.replaceAll('\n', ' ')}\n`,
  };
  for (const [name, printed] of Object.entries(FORMS)) {
    it(`leaves no line of its body: ${name}`, () => {
      const digest = digestText(`${printed}error: bad key\n${repeat(3, () => 'bye')}`);
      for (const line of body) expect(JSON.stringify(digest)).not.to.include(line);
      expect(digest.cause).to.equal('error: bad key');
    });
  }

  it('hides nothing after a header that has no body', () => {
    const lines = ['expected -----BEGIN PRIVATE KEY-----', 'error: cannot read the key', 'Aborted'];
    expect(texts(lines.join('\n'))).to.eql(lines);
  });
});
