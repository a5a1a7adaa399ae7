import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'chai';
import { landlockAbi, needsLandlock, runConfined, runUnconfined } from '@aic/test-kit/confined';
import { needs, needsPrograms } from '@aic/test-kit/needs';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { checkout, scratchHome } from '@aic/test-kit/scratch-home';
import { withSleeper } from '@aic/test-kit/sleeper';

const ATTEMPTS = join(checkout, 'packages/engine/test/sandbox/fixtures/attempts.py');
const CANARY = 'canary-7f3a';

describe('the default sandbox', () => {
  before(function () {
    needsLandlock(this);
  });

  for (const abi of new Set([1, 3, 5, landlockAbi()].filter((level) => level <= landlockAbi()))) {
    it(`denies at Landlock level ${abi} the calls that work unconfined, and allows a process its own`, async function () {
      needs(this, "the system's python3", existsSync('/usr/bin/python3'));
      const scratch = scratchHome({ AIC_LANDLOCK_ABI: String(abi) });
      const engine = scratchEngine(scratch);
      const attempt = (run, name) =>
        withSleeper(async ({ pid }) => {
          const { stdout, stderr } = await run(engine, [
            '/usr/bin/python3',
            ATTEMPTS,
            scratch.write(name, CANARY),
            `${pid}`,
          ]);
          expect(stderr).to.equal('');
          return JSON.parse(stdout);
        });
      const [control, confined] = [await attempt(runUnconfined, 'control'), await attempt(runConfined, 'confined')];

      const working = (results) => Object.keys(results).filter((name) => results[name] === 'ok');
      const own = Object.keys(confined).filter((name) => name.startsWith('own-'));
      expect(working(confined)).to.deep.equal(own);
      // A container or a file system may refuse these by itself.
      const optional = ['xattr', 'chattr', 'namespace', 'ptrace', 'process-vm', 'pidfd-getfd', 'io-uring', 'keyring'];
      expect([...working(control), ...optional]).to.include.members(Object.keys(control));
      expect(readFileSync(join(scratch.cwd, 'confined'), 'utf8')).to.equal(CANARY);
    });
  }

  it('masks secrets by place, by name and behind links, also from a recursive read', async () => {
    const scratch = scratchHome();
    const secrets = [
      ...['.ssh/config', '.aws/config', '.netrc', '.bash_history'].map((name) => join(scratch.home, name)),
      join(scratch.paths.configDir, 'audit.key'),
      join(scratch.paths.state, 'audit.log'),
      ...['.env', 'a/.env.local', 'a/b/tls.pem', 'id_rsa', 'node_modules/x/tls.key', '../elsewhere/x.pem', '../target'],
    ];
    for (const secret of secrets) scratch.write(secret, CANARY);
    symlinkSync('../target', join(scratch.cwd, 'linked.key'));
    scratch.write('a/plain.txt', CANARY);
    const engine = scratchEngine(scratch);
    const grep = ['grep', '-rl', CANARY, scratch.root];

    expect((await runUnconfined(engine, grep)).stdout.trim().split('\n')).to.have.length(secrets.length + 1);
    expect((await runConfined(engine, grep)).stdout).to.equal(`${scratch.cwd}/a/plain.txt\n`);
  });

  it('masks a secret name among the operands, outside the workspace', async () => {
    const scratch = scratchHome();
    const key = scratch.write('../elsewhere/tls.key', CANARY);
    const { stdout, stderr } = await runConfined(scratchEngine(scratch), [
      'cat',
      key,
      scratch.write('../elsewhere/ok', 'ok'),
    ]);
    expect(stdout).to.equal('ok');
    expect(stderr).to.include('Permission denied');
  });

  it('is not fooled by a symlink that is swapped in after the plan was made', async () => {
    const scratch = scratchHome();
    const [secret, log] = [scratch.write(`${scratch.home}/.ssh/key`, CANARY), scratch.write('app.log', 'fine')];
    const [shared, outside] = [join(scratch.root, 'shared'), join(scratch.root, 'outside')];
    for (const folder of [shared, outside]) mkdirSync(join(folder, 'inner'), { recursive: true });
    const swap = () => {
      for (const path of [log, shared]) rmSync(path, { recursive: true });
      symlinkSync(secret, log);
      symlinkSync(outside, shared);
    };
    const script = ['sh', '-c', `cat app.log; touch ${shared}/inner/new`];
    const engine = scratchEngine(scratch);

    expect((await runConfined(engine, script, { add_dirs: [shared, `${shared}/inner`] }, swap)).stdout).to.equal('');
    expect(existsSync(join(outside, 'inner/new'))).to.equal(false);
    expect((await runUnconfined(engine, script)).stdout).to.equal(CANARY);
    expect(existsSync(join(outside, 'inner/new'))).to.equal(true);
  });

  it('keeps files readable beside a secret, whatever bytes their names hold', async () => {
    const scratch = scratchHome();
    scratch.write('한글 폴더/.env', CANARY);
    scratch.write('한글 폴더/é\n.txt', 'one ');
    writeFileSync(Buffer.concat([Buffer.from(`${scratch.cwd}/한글 폴더/`), Buffer.of(0xff)]), 'two');
    const { stdout } = await runConfined(scratchEngine(scratch), ['sh', '-c', 'cat */.env */*']);
    expect(stdout).to.equal('one two');
  });

  it('does not mask /dev/null for a history file that links to it', async () => {
    const scratch = scratchHome();
    symlinkSync('/dev/null', join(scratch.home, '.bash_history'));
    const script = 'cat /dev/null && echo >/dev/null && head -c2 /dev/zero /dev/urandom >/dev/null';
    expect(await runConfined(scratchEngine(scratch), ['sh', '-c', script])).to.include({ code: 0, stderr: '' });
  });

  it('starts a command with default signals, stdio alone, no capability but reading, and a private TMPDIR', async () => {
    const script =
      'ls /proc/$$/fd; grep -E "SigIgn|SigBlk|CapEff|NoNewPrivs" /proc/self/status; stat -c "%a %n" $TMPDIR';
    const { stdout } = await runConfined(scratchEngine(), ['sh', '-c', script]);
    expect(stdout).to.match(/^0\n1\n2\nSigBlk:\t0+\nSigIgn:\t0+\nCapEff:\t0+4?\nNoNewPrivs:\t1\n700 /);
    expect(existsSync(stdout.trim().split(' ').at(-1))).to.equal(false);
  });

  it('shows the true host to ps, ss and df', async function () {
    needsPrograms(this, 'ps', 'ss', 'df');
    const server = createServer();
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const engine = scratchEngine();
    const script = `ps -o pid,user,comm -p 1,${process.pid}; ss -Hltn sport = :${server.address().port}; df --output=source,size,target /; grep ' / ' /proc/mounts`;
    const [inside, outside] = await Promise.all(
      [runConfined, runUnconfined].map((run) => run(engine, ['sh', '-c', script])),
    );
    const { port } = server.address();
    server.close();
    expect(inside).to.deep.equal(outside);
    expect(inside.stdout).to.include(`${process.pid} `).and.include(`127.0.0.1:${port}`);
  });

  it('lets everyday programs work', async function () {
    needsPrograms(this, 'git', 'awk', 'getent', 'journalctl');
    const scratch = scratchHome();
    const engine = scratchEngine(scratch);
    scratch.write('tracked', 'x');
    const commit = 'git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm first';
    await runUnconfined(engine, ['sh', '-c', commit]);
    const script = [
      'seq 50000 | sort -S 64k -rn | tail -1',
      `echo a b | awk '{print $2 > "/dev/stdout"}'`,
      'git log --format=%s; git status --short',
      `/usr/bin/python3 -c 'import subprocess, tempfile; tempfile.TemporaryFile(); subprocess.run(["echo", "py"])'`,
      `${process.execPath} -e 'fs.promises.readFile("tracked").then(() => child_process.execSync("echo js", {stdio: "inherit"}))'`,
      'getent passwd 0 | cut -d: -f1; id -un',
      'journalctl -n0 -q 2>/dev/null; echo $?',
    ].join('\n');
    const inside = await runConfined(engine, ['sh', '-c', script]);
    expect(inside).to.deep.equal(await runUnconfined(engine, ['sh', '-c', script]));
    expect(inside.stdout).to.match(/^1\nb\nfirst\npy\njs\nroot\n/);
  });

  it('does not start the command when the launcher is broken', async () => {
    const scratch = scratchHome();
    const engine = scratchEngine(scratch);
    const broken = { ...engine, paths: { ...engine.paths, install: scratch.root } };
    const { code, stderr } = await runConfined(broken, ['touch', 'ran']);
    expect(code).to.equal(125);
    expect(stderr).to.include('before the sandbox was in place');
    expect(existsSync(join(scratch.cwd, 'ran'))).to.equal(false);
  });
});
