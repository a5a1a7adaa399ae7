import { describeCommand } from '@aic/engine/agent/describe-command';
import type { Explanation } from '@aic/engine/explain/explanation';
import type { Failure } from '@aic/engine/explain/failure';
import type { Services } from '@aic/engine/registry/services';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { renderHeading } from '../explain/render-explanation.ts';
import { notice } from '../ui/notices.ts';
import { withTerminal } from '../ui/terminal.ts';
import { isQuiet } from './banner.ts';
import type { ChatSession } from './chat-session.ts';
import { converse } from './converse.ts';

const OUTPUT_CHARACTERS = 8000;
const FIRST_QUESTION = 'Why did this command fail, and how do I fix it?';

interface About {
  provider: string | undefined;
  /** What aic has already told the user of it. */
  explanation?: Explanation;
}

/** Opens a chat with one of the user's commands in view. */
export async function chatAbout(services: Services, failure: Failure, { provider, explanation }: About): Promise<void> {
  const { redactor } = services;
  const prepare = async (session: ChatSession): Promise<string | undefined> => {
    await redactor.loadStoredSecrets();
    const parts = [
      `The user's last command:\n${describeCommand(services, failure, OUTPUT_CHARACTERS)}`,
      ...(explanation ? [`aic told them, perhaps wrongly: ${explanation.answer ?? explanation.cause}`] : []),
    ];
    await session.conversation.add({ type: 'context', text: redactor.redact(parts.join('\n')) });

    const { record } = failure;
    const style = styleFor(process.stderr);
    const [heading] = renderHeading(
      { ...record, command: record.command && redactor.hideSecrets(record.command) },
      style,
    );
    if (heading && !isQuiet(session)) notice(`${style.dim('In view:')} ${heading}`);
    // A model that has explained it already waits for the user's own question.
    if (!explanation || explanation.answer !== undefined) return undefined;
    notice(`${style.dim('Asking:')} ${FIRST_QUESTION}`);
    return FIRST_QUESTION;
  };
  // Under `aic run`, stdout may be the command's own, and stdin may have been the output that was explained.
  const output = process.stdout.isTTY ? process.stdout : process.stderr;
  await withTerminal(({ input }) => converse(services, { provider }, { input, output, prepare }));
}
