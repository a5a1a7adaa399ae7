import { findProbe, listProbes } from '@aic/engine/diagnostics/collect/catalog';
import { evidenceMarkdown } from '@aic/engine/diagnostics/report/evidence';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { misuse, parseArguments } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';
import { keepEvidence, runProbes } from '../evidence.ts';
import { TRIAGE_TOPICS } from '../triage-topics.ts';

export const triageCommand: ChatCommand = {
  name: 'triage',
  usage: '[--run] [topic]',
  summary: "Show a topic's checklist, or run its probes",
  complete: () => [...TRIAGE_TOPICS.keys(), '--run'],
  async run(typed, session, signal) {
    const { text, flags } = parseArguments(triageCommand, typed);
    const name = text.toLowerCase() || 'generic';
    const topic = TRIAGE_TOPICS.get(name);
    const catalog = await listProbes(session.services);
    const added = catalog.filter(({ plugin, definition }) => plugin !== null && definition.topics.includes(name));
    const ids = [...(topic?.probes ?? []), ...added.map(({ definition }) => definition.id)];
    if (ids.length === 0) {
      throw misuse(triageCommand, `There is no topic "${text}". There are: ${[...TRIAGE_TOPICS.keys()].join(', ')}.`);
    }

    const { bold } = styleFor(process.stderr);
    const checklist = [bold(`Triage: ${name}`), ...(topic?.checklist.map((question) => `- ${question}`) ?? []), ''];
    if (!flags.has('run')) {
      const probes = formatTable(ids.map((id) => [id, findProbe(catalog, id).definition.summary]));
      return [...checklist, ...probes, '', `/triage --run ${name} runs these probes.`];
    }
    const evidence = evidenceMarkdown(await runProbes(session, ids, signal));
    await keepEvidence(session, '/triage', name, evidence);
    return [...checklist, evidence.trimEnd()];
  },
};
