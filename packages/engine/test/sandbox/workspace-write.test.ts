import { chownSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { needsLandlock, runConfined, runUnconfined } from '@aic/test-kit/confined';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';

const WRITE = { enable: ['workspace-write'] };

/** A script that prints the commands which succeed. */
const tryEach = (commands) => [
  'sh',
  '-c',
  commands.map((line) => `(${line}) >/dev/null 2>&1 && echo '${line}'`).join('\n'),
];

describe('writable folders', () => {
  before(function () {
    needsLandlock(this);
  });

  const EDITS = `
    sed -i s/old/new/ file; cat file
    umask 027; echo made > made; cat made; chmod +x made; touch -d 2020-01-02 made
    mkdir -p a/b; cp -p made a/b/; mv made sub/; ln -s file link; ln file hard; mv -n hard file
    tar cf all.tar a; rm -r a; tar xf all.tar; rm all.tar; truncate -s 1 hard; cat link
    stat -c '%n %a %y' a/b/made sub/made; find . | sort`;

  for (const [abi, secret] of [
    ['1', '.env'],
    ['99', '.env'],
    ['99', 'plain'],
  ]) {
    it(`takes everyday edits as it would unconfined, beside a ${secret} file, at level ${abi} or below`, async () => {
      const [inside, outside] = await Promise.all(
        [runConfined, runUnconfined].map((run) => {
          const scratch = scratchHome({ AIC_LANDLOCK_ABI: abi });
          for (const file of ['file', 'sub/other', secret]) scratch.write(file, 'old\n');
          return run(scratchEngine(scratch), ['sh', '-c', EDITS], WRITE);
        }),
      );
      expect(inside).to.deep.equal(outside);
      expect(inside.stdout).to.match(/^new\nmade\nna\/b\/made 750 2020-01-02/);
    });
  }

  for (const abi of ['1', '99']) {
    it(`keeps secrets in them, and all outside them, from change at level ${abi} or below`, async () => {
      const commands = [
        ...['cat .env', 'cat to-env', 'echo >> .env', 'chmod 600 .env', 'ln .env hard', 'cat /proc/$PPID/environ'],
        ...['echo >> ../out', 'echo >> to-out', 'chmod 600 ../out', 'chmod 600 to-out', 'touch -d 2020-01-01 ../out'],
        ...['touch ../new', 'touch up/new2', 'mkdir up/dir', 'ln ../out hard2', 'mv ../out .', 'mv keys moved'],
        ...[
          'echo >> .aic.toml',
          'rm .aic.toml',
          'cp plain next && mv next .env',
          'mv .env renamed',
          'rm moved/a.key || rm keys/a.key',
        ],
      ];
      const [inside, outside] = await Promise.all(
        [runConfined, runUnconfined].map((run) => {
          const scratch = scratchHome({ AIC_LANDLOCK_ABI: abi });
          for (const file of ['.env', '.aic.toml', 'plain', 'keys/a.key', '../out']) scratch.write(file, '');
          for (const [link, target] of [
            ['to-env', '.env'],
            ['to-out', '../out'],
            ['up', '..'],
          ]) {
            symlinkSync(target, join(scratch.cwd, link));
          }
          return run(scratchEngine(scratch), tryEach(commands), WRITE);
        }),
      );
      expect(inside.stdout).to.equal('');
      expect(outside.stdout.trim().split('\n')).to.deep.equal(commands);
    });
  }

  it("never opens aic's own files or a shell's, whether they exist, are missing or are links", async () => {
    const scratch = scratchHome();
    scratch.writeConfig('');
    scratch.write(`${scratch.home}/.bashrc`, '');
    symlinkSync(scratch.write('dotfiles/zshrc', ''), join(scratch.home, '.zshrc'));
    const allowed = ['touch ~/notes', 'touch dotfiles/vimrc'];
    const denied = [
      ...['echo >> ~/.bashrc', 'echo >> dotfiles/zshrc', 'touch ~/.zshenv', 'mkdir ~/.ssh', 'mkdir ~/.aic'],
      ...['echo >> ~/.config/aic/config.toml', 'mv ~/.config ~/old', 'ln -s /tmp ~/.local'],
    ];
    const engine = scratchEngine(scratch);
    const { stdout } = await runConfined(engine, tryEach([...allowed, ...denied]), { add_dirs: [scratch.root] });
    expect(stdout.trim().split('\n')).to.deep.equal(allowed);
    expect((await runUnconfined(engine, tryEach(denied))).stdout.trim().split('\n')).to.deep.equal(denied);
  });

  it('never opens the installed plugins, which run unconfined', async () => {
    const scratch = scratchHome();
    for (const file of ['package.json', 'plugins/copy-1/index.js']) scratch.write(join(scratch.paths.share, file), '');
    const allowed = ['touch ~/.local/share/notes'];
    const denied = [
      ...['echo >> ~/.local/share/aic/package.json', 'echo >> ~/.local/share/aic/plugins/copy-1/index.js'],
      ...['mkdir ~/.local/share/aic/plugins/copy-2', 'mv ~/.local/share/aic ~/old', 'mv ~/.local/share ~/older'],
    ];
    const engine = scratchEngine(scratch);
    const { stdout } = await runConfined(engine, tryEach([...allowed, ...denied]), { add_dirs: [scratch.root] });
    expect(stdout.trim().split('\n')).to.deep.equal(allowed);
    expect((await runUnconfined(engine, tryEach(denied))).stdout.trim().split('\n')).to.deep.equal(denied);
  });

  it("keeps the user's own kubectl, which is handed their credentials, in a workspace that holds it", async () => {
    const scratch = scratchHome();
    const cwd = join(scratch.home, 'bin');
    symlinkSync(scratch.write(join(cwd, 'kubectl-1.34'), ''), join(cwd, 'kubectl'));
    const commands = ['touch other', 'echo >> kubectl', 'mv other kubectl', 'rm kubectl'];
    const { stdout } = await runConfined(scratchEngine({ ...scratch, cwd }), tryEach(commands), WRITE);
    expect(stdout).to.equal('touch other\n');
  });

  it('leaves the workspace read-only when it is home, and says so', async () => {
    const scratch = scratchHome();
    const engine = scratchEngine({ ...scratch, cwd: scratch.home });
    expect((await runConfined(engine, ['touch', 'new'], WRITE)).code).to.equal(1);
    expect(engine.warnings.join()).to.include('stays read-only');
  });

  it('takes the git root for the workspace, and lets add_dirs_ro and deny win over it', async () => {
    const scratch = scratchHome();
    for (const file of ['.git/HEAD', 'vendor/lib', 'private/notes', 'src/main']) scratch.write(file, '');
    const engine = scratchEngine({ ...scratch, cwd: join(scratch.cwd, 'src') });
    const commands = [
      'touch ../new',
      'cat ../vendor/lib',
      'touch ../vendor/lib',
      'cat ../private/notes',
      'touch ../private/x',
    ];
    const request = { ...WRITE, add_dirs_ro: ['../vendor', scratch.root], deny: ['../private'] };
    expect((await runConfined(engine, tryEach(commands), request)).stdout).to.equal(
      'touch ../new\ncat ../vendor/lib\n',
    );
  });

  it("lets root change another user's file in the workspace, and keeps its owner", async function () {
    if (process.getuid() !== 0) this.skip();
    const scratch = scratchHome();
    mkdirSync(join(scratch.cwd, 'app'), 0o755);
    const file = scratch.write('app/conf', 'old', 0o640);
    for (const path of [file, join(scratch.cwd, 'app')]) chownSync(path, 65534, 65534);
    const { stderr } = await runConfined(scratchEngine(scratch), ['sed', '-i', 's/old/new/', file], WRITE);
    expect([stderr, readFileSync(file, 'utf8'), statSync(file).uid]).to.deep.equal(['', 'new', 65534]);
  });
});
