import { ToolRunner } from '@aic/engine/agent/tool-runner';
import { notice } from '../ui/notices.ts';
import type { ChatSession } from './chat-session.ts';
import { toolCard } from './tool-card.ts';

const SHOWN_LINES = 40;

/** With the probe that stands in for the command in a read-only chat. */
const SHORTHANDS = [
  { word: 'ps', probe: 'process', linux: 'ps aux --sort=-%cpu | head -n 20', darwin: 'ps aux -r | head -n 20' },
  { word: 'disk', probe: 'disk', linux: 'df -h', darwin: 'df -h' },
  { word: 'cpu', probe: 'cpu', linux: 'top -b -n 1 | head -n 15', darwin: 'top -l 1 -n 10 -o cpu' },
  { word: 'memory', probe: 'memory', linux: 'free -h', darwin: 'vm_stat' },
  { word: 'net', probe: 'ports', linux: 'ss -tuna | head -n 30', darwin: 'netstat -an -f inet | head -n 30' },
] as const;

export const SHORTHAND_WORDS = SHORTHANDS.map(({ word }) => word);

/** Runs the line if it is a shorthand, with no model. The model is told what it showed. */
export async function runShorthand(session: ChatSession, line: string, signal: AbortSignal): Promise<boolean> {
  const shorthand = SHORTHANDS.find(({ word }) => word === line.toLowerCase());
  if (!shorthand) return false;
  const { services, host, pipeline, conversation, transcript } = session;
  const call = session.readOnly
    ? { name: 'run_probe', input: { id: shorthand.probe } }
    : { name: 'run_command', input: { command: process.platform === 'darwin' ? shorthand.darwin : shorthand.linux } };

  pipeline.startTurn();
  const { tool, summary, output } = await new ToolRunner(services, pipeline).run(call, {
    conversation,
    signal,
    observer: {
      toolStarted: (started) => transcript.toolStarted(started),
      toolFinished: (record) => notice(toolCard(host, record, SHOWN_LINES).join('\n')),
    },
  });
  const text = services.redactor.redact(`The user ran ${tool} ${summary}\n<output>\n${output}\n</output>`);
  await conversation.add({ type: 'context', text });
  return true;
}
