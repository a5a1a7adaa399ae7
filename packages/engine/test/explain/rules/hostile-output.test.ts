import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { digestText } from '@aic/engine/digest/digester';
import { coreErrorRules } from '@aic/engine/explain/core-error-rules';
import { matchErrorRules } from '@aic/engine/explain/match-error-rules';
import { answerExample, exampleRecord } from '@aic/engine/testing/error-rule-examples';
import { needsPrograms } from '@aic/test-kit/needs';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { checkout, scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

/** Each makes the file `planted` in a shell that reads it unquoted. It is also a valid name for a branch. */
const NAME = "a;>planted;$(>planted)`>planted`(>planted)'>planted'";

const FAILURES = {
  'a branch': {
    setup:
      'git init -qb "$NAME" . && git -c user.name=a -c user.email=a@b commit -qm a --allow-empty && git init -q --bare ../o && git remote add origin ../o',
    command: 'git push',
  },
  'a script': {
    setup: 'echo true >"$NAME.sh" && echo \'"./$NAME.sh"\' >job.sh',
    command: 'sh job.sh',
  },
  'a folder': {
    setup: 'mkdir "$NAME" && echo a >"$NAME/notes.txt"',
    command: 'cat notes.txt',
  },
};

describe('hostile text in the output or on the machine', () => {
  for (const shell of ['bash', 'zsh', 'fish']) {
    for (const [what, { setup, command }] of Object.entries(FAILURES)) {
      it(`stays the name of ${what} in a fix that ${shell} runs`, async function () {
        needsPrograms(this, shell, 'git');
        // A message puts its paths in quotes, so a rule cannot read one that holds a quote.
        const name = what === 'a script' ? NAME.replace(/['`]/g, '') : NAME;
        const home = scratchHome({ NAME: name, SHELL: shell });
        const run = (program, line) =>
          spawnSync(program, ['-c', line], { cwd: home.cwd, env: home.env, encoding: 'utf8' });
        expect(run('sh', setup).status).to.equal(0);

        const { stderr: output, status: exitCode } = run(shell, command);
        const record = exampleRecord({ command, output, exitCode }, home.cwd);
        const match = await matchErrorRules(scratchEngine(home), record, digestText(output));
        expect(match?.fixes[0]?.command, output).to.include('planted');
        expect(run(shell, match.fixes[0].command).status).to.equal(0);
        expect(existsSync(join(home.cwd, 'planted'))).to.equal(false);
      });
    }
  }

  it("is quoted by every rule, in place of any word that reaches an example's fix", async () => {
    let reached = 0;
    for (const rule of await coreErrorRules({})) {
      for (const example of rule.examples.fires) {
        for (const word of wordsFromOutput(example)) {
          const match = await answerExample(checkout, rule, withWord(example, word, `${word};$(planted)`));
          for (const { command } of match?.fixes ?? []) {
            expect(command.replace(/\\.|'[^']*'/g, ''), `${rule.id}: ${command}`).not.to.include('planted');
            if (command.includes('planted')) reached++;
          }
        }
      }
    }
    expect(reached).to.be.above(5);
  });
});

function wordsFromOutput({ command, output, fix = '' }) {
  const typed = command?.match(/\w+/g) ?? [];
  return new Set(fix.match(/\w+/g)?.filter((word) => output.match(/\w+/g)?.includes(word) && !typed.includes(word)));
}

function withWord(example, word, replacement) {
  const swap = (text) => text.replace(new RegExp(`\\b${word}\\b`, 'g'), () => replacement);
  const files = Object.entries(example.files ?? {}).map(([name, content]) => [swap(name), swap(content)]);
  return { ...example, output: swap(example.output), files: Object.fromEntries(files) };
}
