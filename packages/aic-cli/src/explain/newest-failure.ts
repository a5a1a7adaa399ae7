import { listSessionSockets } from '@aic/daemons/protocol/sockets';
import { describeCommand } from '@aic/engine/agent/describe-command';
import { explainOffline } from '@aic/engine/explain/explain-offline';
import type { Explanation } from '@aic/engine/explain/explanation';
import { recordedFailure } from '@aic/engine/explain/failure';
import { recallAll } from '@aic/engine/explain/terminal-memory';
import type { Services } from '@aic/engine/registry/services';
import type { CommandRecord } from '@aic/plugin-sdk';
import { findRecord } from '../capture/find-record.ts';

const OUTPUT_CHARACTERS = 10_000;
const NONE =
  'aic has captured no failed command. It sees those of a shell set up with "aic init", of "aic run -- COMMAND", and output piped to "aic".';

/** For a model: the newest failure of any terminal, with the explanation that it was given or else the offline one. */
export async function describeNewestFailure(services: Services): Promise<string> {
  const memories = recallAll(services);
  const sessions = [undefined, ...listSessionSockets(services.paths).map(({ id }) => id)];
  // A session that has died, or does not answer, must not hide the others.
  const fromShells = await Promise.all(
    sessions.map((session) => findRecord(services, { session, failed: true }).catch(() => undefined)),
  );
  const [record] = [...fromShells, ...memories.map((memory) => memory.record)]
    .filter((candidate) => candidate !== undefined)
    .filter(({ exit_code }) => exit_code !== 0)
    .sort((a, b) => timeOf(b) - timeOf(a));
  if (!record) return NONE;

  const failure = recordedFailure(record);
  const given = memories.find((memory) => memory.record?.id === record.id)?.explanation;
  const explanation = given ?? (await explainOffline(services, failure));
  return [describeCommand(services, failure, OUTPUT_CHARACTERS), ...describeExplanation(explanation)].join('\n');
}

/** What is read off a tmux pane has no time of its own. */
function timeOf({ timestamp, capture_quality }: CommandRecord): number {
  return capture_quality === 'Unknown' ? 0 : Date.parse(timestamp);
}

function describeExplanation({ source, ruleId, cause, evidence, fixes }: Explanation): string[] {
  const origin = { rule: `rule ${ruleId ?? ''}`, model: 'a model', cache: 'a model', digest: 'the output' }[source];
  return [
    `Cause, from ${origin}: ${cause}`,
    ...evidence.map(({ line, text }) => `Evidence, line ${line}: ${text}`),
    ...fixes.map(({ command, why, tier }) => `Fix (${tier}, not run): ${command}\n  ${why}`),
  ];
}
