import { execFileSync } from 'node:child_process';
import { parseJournal } from '@aic/engine/diagnostics/probes/logs/logs';
import { recentErrors } from '@aic/engine/diagnostics/probes/logs/recent-errors';
import { lastWords, parseUnits } from '@aic/engine/diagnostics/probes/services/units';
import { parseKernelLog } from '@aic/engine/diagnostics/procfs/kernel-log';
import { parseFstab, parseMountinfo } from '@aic/engine/diagnostics/procfs/mounts';
import { parseProcessStat } from '@aic/engine/diagnostics/procfs/processes';
import { decodeEndpoint, parseSockets } from '@aic/engine/diagnostics/procfs/sockets';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { expect } from 'chai';
import fc from 'fast-check';
import { statLine } from './recorded-host.ts';

const holds = (...property) => fc.assert(fc.property(...property), { seed: 5, numRuns: 200 });
const madeOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 15 });

describe("the probes' parsers", () => {
  it("read a process's line whatever it calls itself", () => {
    holds(madeOf('(', ')', ' ', 'R', '1', '\n', '한'), fc.nat(), (name, ticks) => {
      const stat = parseProcessStat(statLine({ pid: 412, name, state: 'D', ppid: 7, ticks }));
      expect(stat).to.include({ pid: 412, name, state: 'D', ppid: 7, cpuTicks: ticks, rssPages: 100 });
    });
  });

  it('read a mount point whatever is in its name, with any optional fields', () => {
    const escape = (text) =>
      text.replace(/[ \t\n\\]/g, (each) => `\\${each.charCodeAt(0).toString(8).padStart(3, '0')}`);
    holds(madeOf(' ', '\t', '\n', '\\', '040', '-', 'é'), fc.subarray(['shared:1', 'master:2']), (name, optional) => {
      const line = ['36 1 8:1 /', `/${escape(name)}`, 'rw', ...optional, '- ext4 /dev/sda1 ro,errors=remount-ro'];
      expect(parseMountinfo(`${line.join(' ')}\n`)[0]).to.include({ point: `/${name}`, type: 'ext4', device: '8:1' });
    });
  });

  it('decode the addresses of sockets', () => {
    holds(fc.uint8Array({ minLength: 4, maxLength: 4 }), fc.nat(65_535), (bytes, port) => {
      const hex = `${Buffer.from(bytes).reverse().toString('hex')}:${port.toString(16).padStart(4, '0')}`;
      expect(decodeEndpoint(hex)).to.deep.equal({ address: bytes.join('.'), port });
      expect(decodeEndpoint(`0000000000000000FFFF0000${hex}`)).to.deep.equal({ address: bytes.join('.'), port });
    });
    expect(decodeEndpoint('00000000000000000000000001000000:0050')).to.deep.equal({ address: '::1', port: 80 });
  });

  it('throw on no text', () => {
    const parsers = [parseProcessStat, parseMountinfo, parseFstab, parseSockets, parseKernelLog, parseUnits];
    const text = fc.array(madeOf(' ', '-', ':', '(', ')', '1', ',', ';', 'Id=', '{}', 'null', '\n'), { maxLength: 8 });
    holds(text, (pieces) => {
      for (const parse of [...parsers, parseJournal, lastWords]) expect(() => parse(pieces.join(''), 0)).not.to.throw();
    });
  });

  it('read an fstab as people write it', () => {
    const fstab = parseFstab('# /dev/sdz /old ext4 rw\r\n\r\n  UUID=1\t/my\\040data/  ext4  ro,noatime 0 2\r\n');
    expect([...fstab]).to.deep.equal([['/my data', ['ro', 'noatime']]]);
  });

  describe('for log files', () => {
    const now = new Date(2026, 0, 1, 0, 30);
    const lastHour = (...lines) => recentErrors(lines.join('\r\n'), now.getTime() - 3_600_000, now);

    const styles = {
      ISO: ['2025-12-30T10:00:00Z ERROR a', `${now.toISOString()} ERROR b`],
      nginx: ['2025/12/31 20:00:00 [error] 9#9: a', '2026/01/01 00:10:00 [error] 9#9: b'],
      'syslog, at new year': ['Dec 31 20:00:00 h app: error: a', 'Dec 31 23:50:00 h app: error: b'],
      Apache: ['[Wed Dec 31 20:00:00.1 2025] [php:error] a', '[Thu Jan 01 00:10:00.1 2026] [php:error] b'],
      Redis: ['1:M 31 Dec 2025 20:00:00.123 # ERROR a', '1:M 01 Jan 2026 00:10:00.123 # ERROR b'],
      'PHP-FPM': ['[31-Dec-2025 20:00:00] ERROR: a', '[01-Jan-2026 00:10:00] ERROR: b'],
      'JSON with Unix time': ['{"level":"error","ts":1700000000.5}', `{"level":"error","time":${now.getTime()}}`],
    };
    for (const [style, [old, recent]] of Object.entries(styles)) {
      it(`tell old errors from new in the style of ${style}`, () =>
        expect(lastHour(old, recent)).to.deep.equal([recent]));
    }

    it('date a line by the one before, and pass over talk of errors', () => {
      const lines = ['2025-12-30 10:00:00 INFO old', 'Error: in a trace', '2026-01-01 00:10:00 INFO 0 errors'];
      expect(lastHour(...lines)).to.deep.equal([]);
    });
  });
});

describe('a name in a suggested command', () => {
  it('reaches the program as it is', () => {
    const names = fc.sample(madeOf("'", '"', ' ', '$', 'x', '\\', '*', '~', '#', '!', '한'), { seed: 5, numRuns: 200 });
    const printed = execFileSync('sh', ['-c', `printf '%s\\n' ${names.map(shellWord).join(' ')}`], {
      encoding: 'utf8',
    });
    expect(printed).to.equal(`${names.join('\n')}\n`);
  });

  it('has a wildcard for what cannot be shown', () => expect(shellWord('/a\x1b\nb')).to.equal("'/a'??'b'"));
});
