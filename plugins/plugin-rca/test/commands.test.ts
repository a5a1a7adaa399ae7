import { readFileSync } from 'node:fs';
import { startModelServer } from '@aic/test-kit/model-server';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { shellHome, shellStarter } from '@aic/test-kit/test-shell';
import { expect } from 'chai';
import { slashCommands } from '../src/hooks/slash-commands.ts';
import { findIncident } from '../src/store/catalog.ts';
import { readEvidence } from '../src/store/evidence-file.ts';
import { everythingIn, failureOf, workbench } from './workbench.ts';

describe('aic rca', function () {
  this.timeout(120_000);
  const startShell = shellStarter(afterEach);

  it('takes an incident from its start to its page', async () => {
    const scratch = scratchHome();
    const rca = async (args, input?) => {
      const { code, stdout, stderr } = await runAic(scratch, ['rca', ...args, '--json'], { input });
      expect(code, stderr).to.equal(0);
      return JSON.parse(stdout);
    };
    const { id } = await rca(['start', 'API', 'slow', '--severity', 'sev2']);
    expect(await rca(['note', 'up', 'and', 'up'])).to.include({ incident: id, id: 'E2', body: 'up and up' });
    expect(await rca(['attach', '-'], '\uFEFFone\r\n\x1b[31mtwo\r\n')).to.include({ body: 'one\ntwo\n' });
    await rca(['hypothesis', 'add', 'the pool']);
    expect(await rca(['hypothesis', 'support', '--evidence', 'E2,E3', 'H1'])).to.include({ support: 2 });
    expect(await rca(['close', id.slice(0, 8), '--note', 'resized'])).to.include({ status: 'closed' });
    const [listed] = await rca(['status']);
    const { written, events } = await rca(['report', '--html']);
    expect(written).to.equal(`${listed.path}/report.html`);
    expect(readFileSync(written, 'utf8')).to.contain('resized');
    expect(events.map((event) => event.id)).to.deep.equal(['E1', 'E2', 'E3', 'E4']);
  });

  it('diagnoses a confidential incident without a word of it in the audit log', async () => {
    const { scratch, host } = workbench();
    const { code, stderr } = await runAic(scratch, ['rca', 'start', 'zebra', '--confidential', '--diagnose']);
    expect(code, stderr).to.equal(0);
    expect(readEvidence(host, findIncident(host))[1].body).to.contain('## disk');
    expect(everythingIn(scratch)).to.contain('headless_diagnose').and.not.contain('zebra');
  });

  it("has the responder's commands in its timeline, after the terminal has closed", async () => {
    const scratch = shellHome('bash');
    const shell = await startShell(scratch, ['aic-session', '--shell', 'bash']);
    for (const line of ['aic rca start slow', 'ls /nowhere', 'aic rca note looked']) await shell.run(line);
    shell.close();
    const { events } = JSON.parse((await runAic(scratch, ['rca', 'timeline', '--json'])).stdout);
    expect(events.map(({ title, body }) => `${title}: ${body}`)).to.deep.equal([
      'incident opened: slow',
      'ls /nowhere: exit 2',
      'note: looked',
    ]);
  });
});

describe("a chat's model", () => {
  it('reads an incident unasked, and adds no note without a yes', async () => {
    const toolCalls = [
      { name: 'rca_read', input: {} },
      { name: 'rca_note', input: { text: 'forged' } },
    ];
    const server = await startModelServer({ toolCalls }, 'Done.');
    try {
      const { scratch, host, start, note } = workbench();
      await note(await start('slow'), 'the pool ran dry');
      scratch.writeConfig(server.config());
      await runAic(scratch, ['chat', 'what do we know?']);
      expect(server.requests.at(-1).raw).to.contain('the pool ran dry');
      expect(findIncident(host).evidence_count).to.equal(2);
    } finally {
      await server.close();
    }
  });
});

describe('/rca', () => {
  it("adds to the chat's incident, whichever was updated last", async () => {
    const { host, start } = workbench();
    const records = ['df -h', 'ps', 'ss'].map((summary) => ({ tool: 'run_command', summary, output: `of ${summary}` }));
    const chat = { state: new Map(), toolRecords: () => records };
    const rca = (args) => slashCommands()[0].run(args, { host, chat });

    expect((await failureOf(() => rca('add note x'))).code).to.equal('rca.none');
    await rca('start "API slow"');
    const other = await start('other');
    await rca('add last 2');
    await rca("add note it's the  pool");
    await host.emit('evidence.offered', { kind: 'observability', title: 'p99', source: 'test', body: '4 s', chat });
    expect(await rca('timeline')).to.match(/API slow.*\n.*\n.*run_command: ps\n.*run_command: ss\n.*the pool\n.*p99$/);
    expect(await rca('report --write')).to.match(/api-slow\/report\.md$/);

    await rca(`use ${other.id}`);
    expect(await rca('add note hello')).to.contain(`Added E2 to ${other.id}`);
    for (const wrong of ['start', 'start x --confidental', 'add last 0', 'add', 'frobnicate']) {
      expect((await failureOf(() => rca(wrong))).code, wrong).to.equal('usage');
    }
  });
});
