import { readFileSync } from 'node:fs';
import { chatLines } from '@aic/test-kit/drive-chat';
import { MODEL_KEY, startModelServer, type ModelServer } from '@aic/test-kit/model-server';
import { scratchHome, type ScratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { linkPlugin } from './link-plugin.ts';

const PLUGIN = `
  export const slashCommands = () => [
    { name: 'echo', aliases: ['say'], usage: 'TEXT', summary: 'Repeat it', run: (args, { chat }) => args + '\\x1b[2J ' + chat.toolRecords().length },
    { name: 'broken', usage: '', summary: 'Throw', run() { throw new Error('it broke'); } },
    { name: 'help', usage: '', summary: 'Take a name', run: () => 'taken' },
  ];
  export const subscribers = () => ['chat.opened', 'host.observed'].map((event) => ({
    id: 'team.' + event, event, handle: ({ chat }) => chat.print('heard ' + event),
  }));`;

/** What each line printed, by the line. */
async function outputs(scratch: ScratchHome, lines: string[], args: string[] = []) {
  const { code, stdout, stderr } = await chatLines(scratch, lines, { args });
  // A question that gets no answer fails a piped chat, and a slash command's error does not.
  expect(code, stderr).to.equal(lines.includes('why?') ? 1 : 0);
  const [opening, ...parts] = stderr.split('you> \n');
  return { ...Object.fromEntries(lines.map((line, at) => [line, parts[at]])), opening, stdout } as Record<
    string,
    string
  >;
}

describe('slash commands', () => {
  describe('with no provider', () => {
    const expected: [line: string, shows: RegExp][] = [
      ['/last', /No tool has been called/],
      ['disk', /#1 run_probe id="disk".*\n {2}## disk/],
      ['/last 5', /^✓ #1 run_probe.*\n$/],
      ['/last many', /not a whole number[^]*Usage: \/last \[N\]/],
      ['/sys mem', /^## memory/],
      ['/local --rwa', /has no --rwa/],
      ['/raw 2', /#2 \/local mem[^]*## memory/],
      ['/raw 9', /no tool call 9/],
      ['/explain-last 1', /run_probe[^]*## disk/],
      ['/timeline', /^\d\d:\d\d:\d\d ✓ #1 .*\n.*#2 .*\n$/],
      ['/triage disk', /deleted file[^]*docker_df[^]*tmp_big/],
      ['/triage --run build-fail', /## git[^]*## kernel_log/],
      ['/triage weather', /no topic "weather".*mac-slow/],
      ['/watch memory --count=2 --every 0s', /\[1\/2\][^]*## memory[^]*\[2\/2\]/],
      ['/watch memroy', /Did you mean memory/],
      ['/watch mute', /Alerts are off/],
      ['/watch arm', /Alerts are armed/],
      ['/compare', /heard host.observed\nThe baseline is taken/],
      ['/compare ', /heard host.observed\n(?!The baseline)\S/],
      ['/diagnose "disk full"', /## disk[^]*(?:findings?) on /],
      ['/bundle ../db down', /bundles\/\.\._db_down-\d{8}-\d{6}\.md/],
      ['/fix-preview touch it', /touch it \(confirm\)[^]*Nothing was run/],
      ['/doctor', /provider +none[^]*run_command +off[^]*AIC_DEBUG +unset/],
      ['/audit 50', /tool_auto/],
      ['/usage', /This chat: 0 tokens/],
      ['/help', /\/explain-last \[--raw\][^]*\/echo TEXT +Repeat it \(\/say\)/],
      ['/broken', /it broke/],
      ['/hlep', /Unknown command \/hlep[^]*Did you mean \/help/],
      ['why?', /no provider is configured/],
      ['/clear', /history is cleared/],
      ['/SAY two  spaces', /^two {2}spaces 0\n$/],
    ];
    let shown: Record<string, string>;

    before(async function () {
      this.timeout(120_000);
      const scratch = scratchHome();
      linkPlugin(scratch, PLUGIN, ['slashCommands', 'subscribers']);
      shown = await outputs(
        scratch,
        expected.map(([line]) => line),
        ['--no-run'],
      );
    });

    for (const [line, shows] of expected) it(line, () => expect(shown[line]).to.match(shows));

    it('tell plugins that the chat is open, and print nothing on stdout', () => {
      expect(shown.opening).to.include('heard chat.opened');
      expect(shown.stdout).to.equal('');
    });

    it('put recent calls and the repository in a bundle', () => {
      const file = /Bundle: (.*)/.exec(shown['/bundle ../db down'])![1];
      expect(readFileSync(file, 'utf8')).to.include('## tool call 1').and.include('## git');
    });
  });

  describe('with a model', () => {
    let server: ModelServer;
    after(() => server.close());

    it('analyse in one call with no tools, fall back to the evidence, and stay out of the history', async () => {
      server = await startModelServer('All is well.', { status: 401 }, 'Run this:\n```sh\ndf -h\n```', 'Hello again.');
      const scratch = scratchHome();
      scratch.writeConfig(server.config());
      const lines = [
        '/local memory',
        '/local --raw host',
        '/incident db',
        '/config',
        'first question',
        '/fix-preview',
        '/clear',
        'second',
      ];
      const shown = await outputs(scratch, lines);

      expect(shown['/local memory']).to.equal('All is well.\n');
      expect(shown['/local --raw host']).to.include('## host');
      expect(shown['/incident db']).to.match(/no analysis[^]*# Incident on .*: db[^]*## git/);
      expect(shown['/config']).to.include('gpt-4o').and.not.include(MODEL_KEY);
      expect(shown['/fix-preview']).to.include('df -h (safe)');
      expect(server.requests.map(({ body }) => 'tools' in body)).to.deep.equal([false, false, true, true]);
      expect(server.requests[2].prompt).not.to.match(/\/local|All is well|## memory/);
      expect(server.requests[3].prompt).not.to.include('first question');
    });
  });
});
