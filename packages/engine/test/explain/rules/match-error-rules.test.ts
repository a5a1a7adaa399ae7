import { digestText } from '@aic/engine/digest/digester';
import { matchErrorRules } from '@aic/engine/explain/match-error-rules';
import { exampleRecord } from '@aic/engine/testing/error-rule-examples';
import { exampleHome } from '@aic/test-kit/error-rule-examples';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { expect } from 'chai';

const TYPO = { command: 'gti status', output: 'bash: gti: command not found', exitCode: 127, programs: ['git'] };

async function explain(example, ...rules) {
  const scratch = exampleHome(example);
  const queries = [];
  const errorRules = (query) => (queries.push(query), rules);
  const engine = scratchEngine(scratch, [{ plugin: 'team', hooks: { errorRules } }]);
  const match = await matchErrorRules(engine, exampleRecord(example, scratch.cwd), digestText(example.output));
  return { match, queries, warnings: engine.warnings };
}

describe('matchErrorRules', () => {
  it('gives the cause, its line and the fix', async () => {
    expect((await explain(TYPO)).match).to.eql({
      ruleId: 'shell.unknown-command',
      cause: 'The command `gti` was not found. The nearest is `git`.',
      evidence: [{ line: 1, text: TYPO.output }],
      fixes: [{ command: 'git status', why: 'Use `git`.' }],
    });
  });

  it('has nothing to say of a command that succeeded', async () => {
    expect((await explain({ ...TYPO, exitCode: 0 })).match).to.equal(undefined);
  });

  const TLS = 'curl: (60) SSL certificate problem: certificate has expired';
  for (const [name, command, output] of [
    ['a file that was shown', 'tail a.log b', `${TLS}\ntail: cannot open 'b' for reading: No such file or directory`],
    ['a traced command', './check', `+ grep -q '${TLS}' log`],
    ["a server's reply", './call', `{"status":502,"body":"${TLS}"}`],
    ['a record at info level', './app', `2026-03-01 09:15:00 INFO mirror 2: ${TLS}`],
    ['help text', './app', 'usage: app FILE\n  --retry   go on after a self-signed certificate'],
    ['a diff', './check', `@@ -1 +1,2 @@\n a\n+${TLS}`],
    ['quoted source', 'gcc a.c', `a.c:1:44: error: expected ';'\n    1 | puts("${TLS}") }`],
    ['an error that a script outlived', './deploy', `${TLS}\nSet TOKEN first`],
  ])
    it(`is silent about ${name}`, async () => expect((await explain({ command, output })).match).to.equal(undefined));

  it('invents no command line for output that came with none', async () => {
    const output = "git: 'psuh' is not a git command. See 'git --help'.\n\nThe most similar command is\n\tpush";
    const { match } = await explain({ command: null, output });
    expect(match).to.include({ ruleId: 'git.unknown-subcommand' });
    expect(match.cause).to.include('`push`');
    expect(match.fixes).to.eql([]);
  });

  it('asks plugins for the programs in the line and those heard in the output', async () => {
    const { queries } = await explain({
      command: 'sudo -u a env B=1 python3.11 x.py | tee log',
      output: 'curl: (22) 404',
    });
    expect(queries).to.eql([{ programs: ['python', 'tee', 'curl'] }]);
  });

  it("prefers a plugin's rule, and shows only evidence that is in the output", async () => {
    const explainIt = () => ({
      cause: 'Ours.',
      evidence: [
        { line: 1, text: 'forged' },
        { line: 9, text: 'absent' },
      ],
    });
    const { match } = await explain(TYPO, { id: 'team.gti', programs: ['gti'], pattern: /gti/g, explain: explainIt });
    expect(match).to.eql({ ruleId: 'team.gti', cause: 'Ours.', evidence: [{ line: 1, text: TYPO.output }], fixes: [] });
  });

  it("lets a plugin's rule look at the machine, and quotes what it takes from the output", async () => {
    const rule = {
      id: 'deployer.not-built',
      programs: ['deployer'],
      pattern: /^error: no artifact for (.+)/,
      explain: ({ first: app }, { machine, retryAfter, sh }) =>
        machine.makeTargets().includes('dist')
          ? { cause: 'Not built.', fixes: [{ command: retryAfter(sh`make dist APP=${app}`), why: 'Build it.' }] }
          : undefined,
    };
    const failure = { command: 'deployer push', output: 'error: no artifact for a; b' };
    const { match } = await explain({ ...failure, files: { Makefile: 'dist:' } }, rule);
    expect(match.fixes[0].command).to.equal("make dist APP='a; b' && deployer push");
    expect((await explain(failure, rule)).match).to.equal(undefined);
  });

  for (const [fault, rule] of Object.entries({
    throws: { match: () => JSON.parse('{') },
    'never answers': { match: () => new Promise(() => undefined) },
    'loops for ever': {
      match() {
        for (;;);
      },
    },
    'returns no cause': { match: () => ({ fixes: [] }) },
    'returns a fix that is not text': { match: () => ({ cause: 'a', fixes: [{ command: 3, why: 'b' }] }) },
    'has no way to match': {},
    'lists its programs wrongly': { programs: 7, match: () => undefined },
  })) {
    it(`skips, with one warning, a plugin whose rule ${fault}`, async function () {
      this.timeout(20_000);
      const { match, warnings } = await explain(TYPO, { id: 'team.a', ...rule }, { id: 'team.b', ...rule });
      expect(match.ruleId).to.equal('shell.unknown-command');
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.include('Plugin team was partly skipped: the error rule team.a failed');
    });
  }
});
