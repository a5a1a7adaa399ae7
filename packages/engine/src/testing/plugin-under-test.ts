import type { Chat } from '@aic/plugin-sdk';
import type { OpenOptions, PluginUnderTest } from '@aic/plugin-sdk/testing';
import { collectFacts, DEFAULT_SINCE_SECS } from '../diagnostics/collect/collect-facts.ts';
import { factsById, type ProbeResult } from '../diagnostics/collect/probe-result.ts';
import { gatedRunner } from '../diagnostics/collect/run-program.ts';
import { judgeFacts } from '../diagnostics/report/judge.ts';
import { saveProbeGrant } from '../effects/probe-grants.ts';
import { createHost } from '../host/create-host.ts';
import type { Services } from '../registry/services.ts';
import { ToolPipeline } from '../tools/tool-pipeline.ts';
import type { ScratchContext } from './scratch-context.ts';

/** Calls a plugin's definitions as aic does, for the plugin's own tests. */
export async function pluginUnderTest(
  services: Services & ScratchContext,
  plugin: string,
  { grants = [] }: OpenOptions,
): Promise<Omit<PluginUnderTest, 'check'>> {
  for (const argv of grants) await saveProbeGrant(services, { plugin, argv });
  const host = createHost(services);
  const closing = new AbortController();
  const { signal } = closing;
  const shown: string[] = [];
  const chat = recordingChat(signal, shown);
  return {
    host,
    shown,
    warnings: services.warnings,
    async runProbe(id, { root = '/' } = {}) {
      const machine = { root, platform: process.platform, run: gatedRunner(services, signal) };
      const results = await collectFacts(services, { ids: [id], host: machine, signal });
      const question = { host: 'localhost', symptom: '', topics: [], sinceSecs: DEFAULT_SINCE_SECS };
      const { status, detail, facts } = results[0] as ProbeResult;
      return { status, detail, facts, findings: await judgeFacts(services, factsById(results), question) };
    },
    async callTool(name, input = {}) {
      const { status, text } = await new ToolPipeline(services, { host }).call(name, input, signal);
      return { status, text };
    },
    async runSlash(name, args = '') {
      const command = (await services.registry.list('slashCommands')).find(
        ({ definition }) => definition.name === name,
      );
      if (!command) throw new Error(`No plugin has the slash command /${name}.`);
      return (await command.definition.run(args, { host, chat, signal })) ?? undefined;
    },
    close() {
      closing.abort();
      services.remove();
    },
  };
}

function recordingChat(closed: AbortSignal, shown: string[]): Chat {
  const show = (text: string | undefined): void => void shown.push(text ?? '');
  return {
    closed,
    state: new Map(),
    toolRecords: () => [],
    print: show,
    printMarkdown: show,
    notify: show,
    setBadge: (_, text) => show(text),
  };
}
