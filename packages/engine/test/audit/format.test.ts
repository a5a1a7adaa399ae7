import { createHmac } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { canonicalMember } from '@aic/engine/audit/canonical-json';
import { FileLines } from '@aic/engine/audit/file-lines';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import fc from 'fast-check';
import { auditHome } from './audit-home.ts';

const KEY = Buffer.from([...Array(32).keys()]);
const ZEROS = '0'.repeat(64);
const EXAMPLE = `{"seq":0,"ts":"2026-03-01T09:15:00.120Z","kind":"redaction_applied","data":{"counts":[["ipv4",2]],"total":2},"prev_hash":"${ZEROS}","line_hash":"c830aaf728b7760c399d98fcdf1572c6c13766665cb3c05c708f3d61f0a0182c"}`;
const hmac = (key: Buffer, text: string) => createHmac('sha256', key).update(text).digest('hex');

async function rustHome(log: string) {
  const home = await auditHome();
  home.scratch.write(home.files.key, KEY);
  home.scratch.write(home.files.log, log);
  return home;
}

describe('the audit format', () => {
  for (const [name, log] of Object.entries({
    'as written': `${EXAMPLE}\n`,
    'without a final newline': EXAMPLE,
    'after a trip through Windows': `\ufeff${EXAMPLE}\r\n`,
  })) {
    it(`verifies and continues a log of the Rust tool, ${name}`, async () => {
      const home = await rustHome(log);
      expect(await home.verify()).to.include({ status: 'intact', entries: 1 });
      await home.record();
      expect(JSON.parse(home.lines()[1]!)).to.include({ seq: 1, prev_hash: JSON.parse(EXAMPLE).line_hash });
      expect(await home.verify()).to.include({ status: 'intact', entries: 2 });
    });
  }

  it('hashes nanoseconds and numbers as written, and keys in byte order', async () => {
    const stored = String.raw`{"😀": 1.0, "\uff5e":1e3, "9":-0.0, "10":18446744073709551615, "__proto__":{"b":"\u00e9\/","a":"1.0\n"}}`;
    const hashed = String.raw`{"10":18446744073709551615,"9":-0.0,"__proto__":{"a":"1.0\n","b":"é/"},"～":1e3,"😀":1.0}`;
    const hash = hmac(KEY, `0|2026-03-01T09:15:00.123456789+00:00|k|${hashed}|${ZEROS}`);
    const line = `{"seq":0,"ts":"2026-03-01T09:15:00.123456789Z","kind":"k","data":${stored},"prev_hash":"${ZEROS}","line_hash":"${hash}"}\n`;
    expect((await (await rustHome(line)).verify()).status).to.equal('intact');
    expect((await (await rustHome(line.replace(': 1.0', ': 1'))).verify()).status).to.equal('broken');
  });

  it('writes private files, and lines that the rule alone verifies', async () => {
    const home = await auditHome(0, { AIC_SESSION_ID: 'ab12' });
    await home.record('k', { z: 1.5, a: '한\ud800', gone: undefined });
    const { ts, line_hash } = JSON.parse(home.lines()[0]!);
    const data = '{"a":"한\ufffd","session_id":"ab12","z":1.5}';
    expect(line_hash).to.equal(hmac(readFileSync(home.files.key), `0|${ts.replace('Z', '+00:00')}|k|${data}|${ZEROS}`));
    for (const file of [home.files.log, home.files.key, home.files.head]) {
      expect(statSync(file).mode & 0o777).to.equal(0o600);
    }
  });

  it('cuts a very long string, and says by how much', async () => {
    const home = await auditHome();
    await home.record('k', { text: 'word '.repeat(10_000) });
    expect(JSON.parse(home.lines()[0]!).data.text).to.match(/… \[33616 more characters\]$/);
  });

  it('keeps the value of any JSON, however it is spaced', () => {
    const property = fc.property(fc.jsonValue({ stringUnit: 'binary' }), (data) => {
      const canonical = canonicalMember(JSON.stringify({ data }), 'data');
      expect(JSON.parse(canonical)).to.deep.equal(JSON.parse(JSON.stringify(data)));
      expect(canonicalMember(JSON.stringify({ data }, null, 2), 'data')).to.equal(canonical);
    });
    fc.assert(property, { seed: 1 });
  });

  it('reads the same lines in both directions, across chunks', () => {
    const scratch = scratchHome();
    const line = fc.tuple(fc.constantFrom('a', '한', 'a\u2028b'), fc.oneof(fc.nat(3), fc.nat(70_000)));
    const property = fc.property(fc.array(line, { minLength: 1, maxLength: 6 }), (shapes) => {
      const lines = shapes.map(([text, count]) => text.repeat(count));
      const file = new FileLines(scratch.write('lines', lines.join('\n')));
      expect([...file.forwards()]).to.deep.equal(lines);
      expect([...file.backwards()].reverse()).to.deep.equal(lines);
      file.close();
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});
