import { createHost } from '@aic/engine/host/create-host';
import { ToolPipeline } from '@aic/engine/tools/tool-pipeline';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { doctorChecks } from '../src/hooks/doctor-checks.ts';
import { factSources } from '../src/hooks/fact-sources.ts';
import { findingRules } from '../src/hooks/finding-rules.ts';
import { slashCommands } from '../src/hooks/slash-commands.ts';
import { tools } from '../src/hooks/tools.ts';

export const backend = (name, type, url, more = '') =>
  `[observability.backends.${name}]\nbackend_type = "${type}"\nurl = "${url}"\n${more}\n`;

/** The plugin in a real engine, with the test for its user and its model. */
export function observed(config, subscribers = []) {
  const scratch = scratchHome();
  scratch.writeConfig(config);
  const hooks = { tools, factSources, findingRules, subscribers: () => subscribers };
  const engine = scratchEngine(scratch, [{ plugin: 'observability', hooks }]);
  const host = createHost(engine);
  const pipeline = new ToolPipeline(engine, { host });
  const { signal } = new AbortController();
  return {
    scratch,
    engine,
    host,
    pipeline,
    tool: async (name, input = {}) => (await pipeline.call(name, input)).text,
    doctor: () => doctorChecks({})[0].run(host, { signal }),
    slash(line, chat = {}) {
      const [, name, args] = /^\/(\w+) ?(.*)$/s.exec(line);
      const command = slashCommands({}).find((each) => each.name === name);
      return command
        .run(args, { host, chat, signal })
        .catch((error) => `${error.code}: ${error.message}\n${error.hint}`);
    },
  };
}
