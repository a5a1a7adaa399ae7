import { isOn } from '@aic/engine/config/switches';
import type { Explanation, RatedFix } from '@aic/engine/explain/explanation';
import type { Failure } from '@aic/engine/explain/failure';
import { rateFixes } from '@aic/engine/explain/rate-fixes';
import { MARK } from '@aic/engine/redact/span';
import type { Services } from '@aic/engine/registry/services';
import { handToShell } from '../capture/hand-to-shell.ts';
import { notice } from '../ui/notices.ts';
import { readLine } from '../ui/read-line.ts';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { withTerminal, type Terminal } from '../ui/terminal.ts';
import { chooseAction } from './choose-action.ts';
import type { Explaining } from './explaining.ts';
import { runFix } from './run-fix.ts';

export interface Offer {
  failure: Failure;
  explanation: Explanation;
  /** For asking the model instead. */
  explaining: Explaining;
  /** `--yes` was given. */
  yes?: boolean;
}

/** Offers to run an explanation's fix. Returns the exit code of the one that ran, if any did. */
export async function offerFix(services: Services, offer: Offer): Promise<number | undefined> {
  const { failure, explanation, explaining, yes } = offer;
  const [best] = explanation.fixes;
  if (!best || isOn(services.env, 'AIC_NO_RUN')) return undefined;

  const unasked = yes ? '--yes' : isOn(services.env, 'AIC_AUTO_RUN') ? 'AIC_AUTO_RUN' : undefined;
  if (unasked && explanation.source === 'rule' && isOfferable(best))
    return runFix(services, failure, explanation, { fix: best, by: unasked });

  const choice = await withTerminal(async (terminal) => {
    // A model's commands are scattered through its answer, so the one in question is shown again.
    const action = await chooseAction(terminal, explanation.fixes, {
      isOfferable,
      canAsk: explaining.hasModel,
      restate: explanation.source !== 'rule',
    });
    return action?.kind === 'edit' ? edit(services, terminal, failure, action.fix) : action;
  });
  if (choice?.kind === 'ask') {
    const { chatAbout } = await import('../chat/chat-about.ts');
    await chatAbout(services, failure, { provider: explaining.provider, explanation });
    return undefined;
  }
  return choice && runFix(services, failure, explanation, { fix: choice.fix, by: 'user' });
}

/** One that has lost a secret to redaction would not work as it stands. */
export function isOfferable({ tier, command }: RatedFix): boolean {
  return tier !== 'dangerous' && !command.includes(MARK);
}

async function edit(
  services: Services,
  terminal: Terminal,
  { record }: Failure,
  fix: RatedFix,
): Promise<{ kind: 'run'; fix: RatedFix } | undefined> {
  if ((record.cwd ?? services.cwd) === services.cwd && handToShell(services, fix.command, { edit: true })) {
    await services.audit.tryRecord('fix_handed_over', {
      command: fix.command,
      cwd: services.cwd,
      risk_level: fix.tier,
    });
    return undefined;
  }
  const command = (await readLine(terminal, '$ ', fix.command))?.trim();
  const [edited] = command ? await rateFixes(services, [{ ...fix, command }], record.cwd) : [];
  if (edited?.tier !== 'dangerous') return edited && { kind: 'run', fix: edited };
  notice(
    styleFor(process.stderr).yellow(
      'That is dangerous, so aic will not run it. Type it at your own prompt if you mean it.',
    ),
  );
  return undefined;
}
