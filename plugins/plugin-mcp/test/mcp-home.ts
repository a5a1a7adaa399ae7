import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createHost } from '@aic/engine/host/create-host';
import { ToolPipeline } from '@aic/engine/tools/tool-pipeline';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { checkout } from '@aic/test-kit/scratch-home';
import { doctorChecks } from '../src/hooks/doctor-checks.ts';
import { tools } from '../src/hooks/tools.ts';

export const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
export const fixture = (name) => join(checkout, 'plugins/plugin-mcp/test/fixtures', name);
export const tool = (name, more = {}) => ({ name, description: 'Does it.', inputSchema: { type: 'object' }, ...more });

/** A server's table. It is waited for as long as a loaded machine needs. */
export function table(name, settings) {
  const lines = Object.entries({ startup_wait_secs: 60, ...settings }).map(([key, value]) =>
    key === 'env'
      ? Object.entries(value).map(([variable, text]) => `env.${variable} = ${JSON.stringify(text)}`)
      : `${key} = ${JSON.stringify(value)}`,
  );
  return `\n[mcp.servers.${name}]\n${lines.flat().join('\n')}\n`;
}

export const nodeServer = (scratch, name, args, { env, ...settings } = {}) =>
  table(name, { command: process.execPath, args, cwd: scratch.home, env: { HOME: scratch.home, ...env }, ...settings });

export function handWritten(scratch, name, definitions, { manner = 'plain', ...settings } = {}) {
  const offer = (offered) => scratch.write(`${name}.json`, JSON.stringify(offered));
  const file = offer(definitions);
  return {
    config: nodeServer(scratch, name, [fixture('hand-written.cjs'), file, manner], settings),
    offer,
    pids: () => (existsSync(`${file}.pids`) ? readFileSync(`${file}.pids`, 'utf8').trim().split('\n').map(Number) : []),
  };
}

export const auditOf = ({ paths }) =>
  readFileSync(join(paths.state, 'audit.log'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Call inside a `describe`. It gives chats with the plugin in a real engine, which are closed after each test. */
export function chats() {
  const pipelines = [];
  afterEach(() => pipelines.splice(0).forEach((pipeline) => pipeline.close()));

  return (scratch, config, { answer, readOnly } = {}) => {
    scratch.writeConfig(config);
    const engine = scratchEngine(scratch, [{ plugin: 'mcp', hooks: { tools } }]);
    const host = createHost(engine);
    const questions = [];
    const approve = async (question) => questions.push(question) > 0 && answer;
    const pipeline = new ToolPipeline(engine, { host, readOnly, approve: answer === undefined ? undefined : approve });
    pipelines.push(pipeline);
    const offered = async () => (await pipeline.descriptions()).filter(({ name }) => name.includes('__'));
    return {
      pipeline,
      questions,
      warnings: engine.warnings,
      offered,
      names: async () => (await offered()).map(({ name }) => name),
      call(name, input = {}) {
        pipeline.startTurn();
        return pipeline.call(name, input);
      },
      doctor: () => doctorChecks({})[0].run(host, { signal: new AbortController().signal }),
    };
  };
}
