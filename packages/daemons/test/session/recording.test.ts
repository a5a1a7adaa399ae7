import { CommandLog, recordOf } from '@aic/daemons/session/record/command-log';
import { parseMark } from '@aic/daemons/session/record/marks';
import { OutputScanner } from '@aic/daemons/session/record/output-scanner';
import { reportedCommand, runsAic } from '@aic/daemons/session/record/own-command';
import { Recorder } from '@aic/daemons/session/record/recorder';
import { expect } from 'chai';
import fc from 'fast-check';

const mark = (body, end = '\x07') => `\x1b]133;${body}${end}`;
const own = (command, output, code = 0) =>
  mark('C;aic=N') + output + mark(`D;${code};cmdline_url=${encodeURIComponent(command)};aic=N`);

function record(stream, size = Infinity) {
  const log = new CommandLog(500);
  const shell = { isForeground: () => true, folder: () => '/srv' };
  const scanner = new OutputScanner('N', new Recorder(log, 'N', shell, { idleMs: 500, usesMarks: true }));
  const bytes = Buffer.from(stream);
  const shown = [];
  for (let at = 0; at < bytes.length; at += size) shown.push(scanner.scan(bytes.subarray(at, at + size)));
  const records = log.commands.map((command) => recordOf(command));
  const summary = records.map(({ command, exit_code, output_lines }) => [command, exit_code, ...output_lines]);
  return { log, records, summary, shown: Buffer.concat(shown) };
}

describe('recording', () => {
  const STREAMS = {
    'our own marks': [own('ls 한', '\x1b[31m한글\x1b[m\r\n', 2) + '$ ', [['ls 한', 2, '한글']]],
    "the Rust tool's marks": [`${mark('C;cmd=6c73')}a\r\n${mark('D;1')}${mark('D;0')}`, [['ls', 1, 'a']]],
    'marks with ST and options': [
      `${mark('A;k=i', '\x1b\\')}$ ${mark('B')}x\r\n${mark('C;', '\x1b\\')}a\r\n${mark('D;3;aid=7', '\x1b\\')}`,
      [[null, 3, 'a']],
    ],
    'doubled marks': [
      `${mark('C;cmd=6c73')}${mark('C')}a\r\n${mark('D;1')}${mark('D;1')}${mark('A')}`,
      [['ls', 1, 'a']],
    ],
    'a missing end mark': [
      `${mark('C;cmd=61')}1\r\n${mark('A')}$ ${mark('C;cmd=62')}2\r\n${mark('D;4')}`,
      [
        ['a', 0, '1'],
        ['b', 4, '2'],
      ],
    ],
    'forged and unended marks': [own('cat', `a\r\n${mark('D;9')}${mark('C')}b\r\n\x1b]133;D`), [['cat', 0, 'a', 'b']]],
    'the alternate screen': [own('vim', 'a\r\n\x1b[?1;1049hhidden\r\n\x1b[?1049lb\r\n'), [['vim', 0, 'a', 'b']]],
    'a program killed on the alternate screen': [
      own('top', '\x1b[?47hx', 137) + own('ls', 'a\r\n'),
      [
        ['top', 137],
        ['ls', 0, 'a'],
      ],
    ],
  };
  for (const [name, [stream, expected]] of Object.entries(STREAMS)) {
    it(`reads ${name} the same however the bytes are split`, () => {
      for (let size = 1; size <= stream.length + 9; size++)
        expect(record(stream, size).summary, `by ${size}`).to.deep.equal(expected);
    });
  }

  it('relays anything but our own marks unchanged', () => {
    const piece = fc.oneof(
      fc.constantFrom('\x1b', ']133;', 'C', 'D;1', '\x07', '\\', '[?1049h', '[?', '\n', '한'),
      fc.string(),
    );
    const property = fc.property(
      fc.array(piece, { size: 'medium' }),
      fc.integer({ min: 1, max: 30 }),
      (pieces, size) => {
        const stream = pieces.join('');
        expect(record(stream, size).shown.toString()).to.equal(stream);
        expect(record(stream, size).summary).to.deep.equal(record(stream).summary);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
    expect(record(`a${own('ls', 'b')}c`).shown.toString()).to.equal('abc');
  });

  it('keeps the last 100 commands', () => {
    const { summary } = record(Array.from({ length: 130 }, (_, n) => own(`c${n}`, '')).join(''));
    expect([summary.length, summary[0][0]]).to.deep.equal([100, 'c30']);
  });

  for (const [before, after] of [
    [3000, 9000],
    [150_000, 250_000],
  ]) {
    it(`keeps the head, the tail and a cause ${after} lines up, under their true numbers`, () => {
      const lines = Array.from(
        { length: before + after },
        (_, n) => `[${n + 1}] compiling src/module${n}.c with the usual flags`,
      );
      lines[before] = "src/db.c:7:3: error: 'pool' undeclared (first use in this function)";
      const { log, records } = record(own('make', `${lines.join('\r\n')}\r\n`, 2), 4095);
      const [{ output_lines, output_line_numbers, capture_quality }] = records;
      expect(capture_quality).to.equal('TruncatedOutput');
      expect(output_line_numbers).to.include.members([1, before, before + 1, before + 2, lines.length]);
      expect(output_lines).to.deep.equal(output_line_numbers.map((number) => lines[number - 1]));
      expect(log.recentLines(1000)).to.deep.equal(lines.slice(-500));
    });
  }

  it('keeps nothing of binary output', () => {
    const [binary] = record(own('cat', '\x00\x01\x02a'.repeat(500))).records;
    expect(binary).to.deep.include({ capture_quality: 'BinaryOmitted', output_lines: [] });
  });
});

describe("aic's own command lines", () => {
  const OWN = [
    'aic',
    'aic --json >x 2>&1',
    'make 2>&1 | aic',
    'A="b c" ./bin/aic.cjs fix',
    'sudo -E aic',
    'x=$(aic last)',
    '"/opt/my apps/aic"',
    '\\aic',
    'make; or aic',
  ];
  const OTHERS = [
    'cd aic',
    'echo "a; aic"',
    'aic-session',
    'git clone x/aic',
    'ls >aic',
    'mosaic',
    'command -v aic',
    'ls {aic,b}',
    '',
  ];

  it('are told from others', () => {
    expect([...OWN, ...OTHERS].filter(runsAic)).to.deep.equal(OWN);
  });

  it('are cut where aic starts', () => {
    const parts = (line) =>
      ['first', 'rest'].map((part) =>
        reportedCommand(parseMark(`D;1;part=${part};cmdline_url=${encodeURIComponent(line)}`)),
      );
    expect(parts('cd "a;b" && make 2>&1 || aic why')).to.deep.equal(['cd "a;b" && make 2>&1', 'aic why']);
    expect(parts('aic')).to.deep.equal([undefined, 'aic']);
    expect(parts('an-alias')).to.deep.equal([undefined, 'aic']);
  });
});
