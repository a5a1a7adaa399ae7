import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { expect } from 'chai';
import fc from 'fast-check';
import { VENDOR_TOKENS } from './sample-secrets.ts';

const SEEDED = { seed: 20260301, numRuns: 300 };
const token = fc.constantFrom(...Object.values(VENDOR_TOKENS));
const fragment = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 8 }),
  token,
  fc.constantFrom(
    '\n',
    '\r\n',
    ' ',
    '"',
    "'",
    '\\',
    '=',
    ': ',
    '@',
    '://',
    '\x1b[1m',
    'password',
    'token',
    ': |',
    '10.0.0.5',
    '::',
    '-----BEGIN PRIVATE KEY-----',
    'Zq7X'.repeat(16),
  ),
);
const text = fc.array(fragment, { maxLength: 30 }).map((parts) => parts.join(''));

describe('the redactor, on any text', () => {
  const { redactor } = scratchEngine();
  const inPieces = (input, size) => {
    const stream = redactor.stream();
    let output = '';
    for (let at = 0; at < input.length; at += size) output += stream.write(input.slice(at, at + size));
    return output + stream.end();
  };

  it('lets no token through', () => {
    fc.assert(
      fc.property(text, token, text, (before, secret, after) => {
        fc.pre(!`${before}${after}`.includes(secret));
        expect(redactor.redact(`${before}\n${secret} ${after}`)).not.to.include(secret);
      }),
      SEEDED,
    );
  });

  it('keeps the number of lines, and leaves no control character', () => {
    fc.assert(
      fc.property(text, (input) => {
        const redacted = redactor.redact(input);
        expect(redacted.split('\n')).to.have.length(input.split('\n').length);
        expect(redacted).not.to.match(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/);
      }),
      SEEDED,
    );
  });

  it('gives the same result however the text is cut', () => {
    fc.assert(
      fc.property(text, fc.integer({ min: 1, max: 40 }), (input, size) => {
        expect(inPieces(input, size)).to.equal(redactor.redact(input));
      }),
      SEEDED,
    );
  });

  it('passes on a very long line in parts, and misses nothing at the cuts', () => {
    const line = `${`word password=hunter2 10.0.0.5 ${VENDOR_TOKENS.jwt} `.repeat(8000)}secret="${'s3'.repeat(400_000)}" end`;
    expect(redactor.stream().write(line)).not.to.equal('');
    for (const size of [65_536, 99_991]) expect(inPieces(line, size) === redactor.redact(line)).to.equal(true);
  });

  it('gets through text made to cause backtracking', () => {
    const units = [
      'eyJ',
      'a',
      '1.',
      ':',
      'a@',
      '://a:',
      'token=',
      'token: the ',
      'key',
      'curl ',
      '-----BEGIN A-----',
      'sk-',
      '1 ',
      'Bearer ',
      'pass="\\',
      ' ',
      '\x1b]',
      'cookie: ',
      ...['token\t', "key', '", 'password is ', '$6$', 'zip ', 'echo sudo -S ', 'config a', '--from-literal'],
    ];
    for (const unit of units) expect(redactor.redact(unit.repeat(200_000 / unit.length))).to.be.a('string');
  });
});
