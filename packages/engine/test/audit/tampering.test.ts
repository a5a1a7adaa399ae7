import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resetLog } from '@aic/engine/audit/reset-log';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { expect } from 'chai';
import { auditHome } from './audit-home.ts';

type Home = Awaited<ReturnType<typeof auditHome>>;
const cutTail = (home: Home) => home.edit((lines) => lines.slice(0, 2));

const CHANGES: Record<string, [change: (home: Home) => void, reason: RegExp]> = {
  'an edited line': [(home) => home.edit((lines) => lines.map((line) => line.replace('"n":1', '"n":7'))), /signature/],
  'an edited last line': [(home) => home.edit((all) => all.map((line) => line.replace('"n":3', '"n":7'))), /signature/],
  'a removed line': [(home) => home.edit((lines) => lines.toSpliced(1, 1)), /entry 1 is missing/],
  'a removed first line': [(home) => home.edit((lines) => lines.slice(1)), /entry 0 is missing/],
  'a repeated line': [(home) => home.edit((lines) => [...lines, lines[1]!]), /out of order/],
  'a line made to look torn': [(home) => home.edit((lines) => lines.with(1, '{"seq":1')), /entry 1 is missing/],
  'an added line of text': [(home) => home.edit((lines) => lines.toSpliced(1, 0, 'hello')), /not an audit entry/],
  'a cut-off tail': [cutTail, /cut off: entries 2 to 3 are missing/],
  'a cut inside the last line': [({ files }) => truncateSync(files.log, statSync(files.log).size - 9), /cut off/],
  'an emptied log': [({ files }) => truncateSync(files.log), /deleted or emptied/],
  'a deleted log': [({ files }) => rmSync(files.log), /deleted or emptied: entries 0 to 3/],
  'a deleted log and key': [({ files }) => [files.log, files.key].forEach((file) => rmSync(file)), /deleted/],
  'a deleted state folder': [({ files }) => rmSync(files.folder, { recursive: true }), /deleted/],
  'a cut-off tail and a deleted head': [(home) => (cutTail(home), rmSync(home.files.head)), /cannot be confirmed/],
  'a cut-off tail and a head rewritten to match': [
    (home) => {
      cutTail(home);
      const signature = readFileSync(home.files.head, 'utf8').split(' ')[2];
      writeFileSync(home.files.head, `1 ${JSON.parse(home.lines()[1]!).line_hash} ${signature}`);
    },
    /cannot be confirmed/,
  ],
};

describe('a changed audit log', () => {
  for (const [name, [change, reason]] of Object.entries(CHANGES)) {
    it(`shows ${name}, also after more is recorded`, async () => {
      const home = await auditHome(4);
      change(home);
      const { status, problems } = await home.verify();
      expect(status).to.equal('broken');
      expect(problems[0]?.reason).to.match(reason);

      for (let n = 0; n < 5; n++) expect(await home.record('later')).to.deep.equal([]);
      expect((await home.entries()).filter(({ kind }) => kind === 'later')).to.have.length(5);
      expect((await home.verify()).status).to.equal('broken');
    });
  }

  it('is intact while nothing has been recorded, and makes no file to say so', async () => {
    const home = await auditHome();
    expect(await home.verify()).to.include({ status: 'intact', entries: 0 });
    expect([home.files.folder, home.files.key].filter(existsSync)).to.deep.equal([]);
  });

  it('starts anew on a reset, which keeps the old chain and records how it stood', async () => {
    const home = await auditHome(4);
    cutTail(home);
    const old = readFileSync(home.files.log, 'utf8');
    const archive = await resetLog(scratchEngine(home.scratch));
    expect(readFileSync(join(archive, 'audit.log'), 'utf8')).to.equal(old);
    expect(await home.verify()).to.include({ status: 'intact', entries: 1 });
    expect((await home.entries())[0]?.data).to.include({ previous_status: 'broken', previous_entries: 2 });
  });
});

describe('a chain without its key', () => {
  const LOSSES: Record<string, [lose: (file: string) => void, status: string]> = {
    missing: [(file) => rmSync(file), 'no_key'],
    'too short': [(file) => writeFileSync(file, 'short'), 'no_key'],
    replaced: [(file) => writeFileSync(file, randomBytes(32)), 'broken'],
  };
  for (const [name, [lose, status]] of Object.entries(LOSSES)) {
    it(`is left alone while the key is ${name}, and goes on once it is back`, async () => {
      const home = await auditHome(2);
      const key = readFileSync(home.files.key);
      lose(home.files.key);
      expect((await home.record('meanwhile')).join()).to.contain('aic audit reset');
      expect(home.lines()).to.have.length(2);
      expect(existsSync(home.files.key)).to.equal(name !== 'missing');
      expect(await home.verify()).to.include({ status, waiting: 1 });

      writeFileSync(home.files.key, key);
      await home.record();
      expect(await home.verify()).to.include({ status: 'intact', entries: 4, waiting: 0 });
    });
  }
});
