import { setImmediate as nextTick } from 'node:timers/promises';
import type { ChatOptions } from '@aic/engine/host/engine-chat';
import type { Services } from '@aic/engine/registry/services';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { printError } from '../startup/report-error.ts';
import { notice } from '../ui/notices.ts';
import { isQuiet, showBanner, warnOfNoSandbox } from './banner.ts';
import { ChatSession } from './chat-session.ts';
import { exitCleanlyAfterHangUp } from './hang-up.ts';
import { Interrupts } from './interrupts.ts';
import { leaveSoon } from '../startup/leave-soon.ts';
import { PlainView } from './plain-view.ts';
import { respond } from './respond.ts';
import { ScreenView } from './screen/screen-view.ts';
import { statusBar } from './screen/status-bar.ts';
import { completionsOf } from './slash/completions.ts';
import { watchHost } from './watch-host.ts';

const FAREWELL = /^\/?(?:exit|quit)$/i;

export interface Opening {
  input?: NodeJS.ReadStream;
  /** Where answers go. */
  output?: NodeJS.WriteStream;
  /** Called after the banner. It may return a first message, as if the user had typed it. */
  prepare?: (session: ChatSession) => Promise<string | undefined>;
}

/** A chat, until the user leaves. */
export async function converse(services: Services, options: ChatOptions, opening: Opening = {}): Promise<void> {
  const { input = process.stdin, output = process.stdout, prepare } = opening;
  const interrupts = new Interrupts();
  const hasScreen = input.isTTY && output.isTTY && process.stderr.isTTY && services.env.TERM !== 'dumb';
  const screen: ScreenView | undefined = hasScreen
    ? new ScreenView(input, {
        interrupts,
        history: options.conversation?.entries.flatMap((entry) =>
          entry.type === 'question' ? services.redactor.restore(entry.text) : [],
        ),
        complete: (text) => completionsOf(session, text),
        statusBar: (width) => statusBar(statusOf(session), width),
      })
    : undefined;
  const session: ChatSession = new ChatSession(services, screen ?? new PlainView(input), options, output);

  exitCleanlyAfterHangUp();
  const stopListening = interrupts.listen(() => session.view.close());
  let stopWatching: ReturnType<typeof watchHost> | undefined;
  try {
    if (!isQuiet(session)) showBanner(session);
    const first = await prepare?.(session);
    screen?.open();
    // The prompt is on the screen before any plugin, tool or server is waited for.
    await nextTick();
    await Promise.all([session.announce(), warnOfNoSandbox(session)]);
    stopWatching = watchHost(session);
    if (session.model) session.pipeline.descriptions().catch(printError);
    const wasAnswered = await takeMessages(session, interrupts, first);
    // A script sees no error on the screen.
    if (!wasAnswered && !input.isTTY) process.exitCode ??= 1;
  } finally {
    interrupts.interrupt();
    session.close();
    stopListening();
    await stopWatching?.();
    leaveSoon();
  }
  const { isSaved, id } = session.conversation;
  if (isSaved && !isQuiet(session)) notice(styleFor(process.stderr).dim(`To go on: aic chat --resume ${id}`));
}

/** False if a question got no answer. */
async function takeMessages(session: ChatSession, interrupts: Interrupts, first: string | undefined): Promise<boolean> {
  const { view } = session;
  let wasAnswered = true;
  for (let line = first ?? (await view.read()); line !== undefined; line = await view.read()) {
    const message = line.trim();
    if (FAREWELL.test(message)) break;
    if (message === '') continue;
    try {
      if (!(await interrupts.run((signal) => respond(session, message, signal))))
        session.transcript.note('Interrupted.');
    } catch (error) {
      printError(error);
      wasAnswered &&= message.startsWith('/');
    }
  }
  return wasAnswered;
}

function statusOf({ badges, hostStatus, pipeline, alertsArmed }: ChatSession): Parameters<typeof statusBar>[0] {
  return { badges: [...badges.values()], host: hostStatus, spent: pipeline.budget.spent, alertsArmed };
}
