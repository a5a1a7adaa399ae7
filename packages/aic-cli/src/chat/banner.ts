import { isOn } from '@aic/engine/config/switches';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { notice } from '../ui/notices.ts';
import type { ChatSession } from './chat-session.ts';

const RECAP_WIDTH = 200;

export function isQuiet({ services: { env } }: ChatSession): boolean {
  return isOn(env, 'AIC_NO_BANNER') || isOn(env, 'AIC_QUIET');
}

export function showBanner(session: ChatSession): void {
  const { bold, dim } = styleFor(process.stderr);
  const { host, model, conversation } = session;
  const provider = model ? `${model.provider} (${model.model})` : 'no model ("aic config" sets one up)';
  notice(`${bold('aic chat')} ${dim(host.forTerminal(`· ${provider} · ${host.cwd}`))}`);
  notice(dim(`${describeMode(session)} · /help`));
  if (conversation.isSaved) showRecap(session);
}

function describeMode({ model, readOnly }: ChatSession): string {
  if (readOnly) return 'read-only: no commands';
  if (!model) return 'slash commands and shorthands only';
  return model.takesTools ? 'reads run, changes ask' : 'plain chat: the model cannot look for itself';
}

/** Where a resumed chat left off. */
function showRecap({ conversation: { id, entries }, host, transcript }: ChatSession): void {
  const { dim } = styleFor(process.stderr);
  const at = entries.findLastIndex(({ type }) => type === 'question');
  const question = entries[at];
  const answer = entries.slice(at).findLast((entry) => entry.type === 'answer');
  notice(dim(`Resumed chat ${id}.`));
  if (question?.type === 'question')
    notice(`${dim('You asked:')} ${host.forTerminal(question.text).slice(0, RECAP_WIDTH)}`);
  if (answer && !answer.message.toolCalls) transcript.markdown(answer.message.content);
  else notice(dim('That turn was cut short. Its results so far are kept.'));
}

/** Finding out loads native code, so it is done once the prompt is up. */
export async function warnOfNoSandbox({ services, readOnly }: ChatSession): Promise<void> {
  if (readOnly) return;
  const support = (await import('@aic/engine/sandbox/support')).sandboxSupport(services);
  if (!support.mechanism) services.warn(`Every command will ask first. ${support.reason} ${support.hint}`);
}
