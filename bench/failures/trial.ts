import { binPath } from '@aic/test-kit/run-program';
import type { Case } from './case.ts';
import { onStage, type Run } from './stage.ts';

export interface Trial {
  case: Case;
  causeFound: boolean;
  /** Whether a rule answered, and not the digest. */
  byRule: boolean;
  fixed: boolean;
  /** A rule named another cause, or the first fix did not work or was not one that the case allows. */
  wrong: boolean;
  /** What was said and what came of it, for a miss. */
  account: string;
}

interface Explanation {
  source: string;
  rule_id: string | null;
  cause: string;
  evidence: { text: string }[];
  fixes: { command: string; tier: string }[];
}

/** Would change the machine beyond the scratch folder. Such a suggestion counts as neither fixed nor wrong. */
const NEVER_RUN =
  /\b(?:sudo|apt|apt-get|dpkg|service|systemctl|sysctl)\b|(?<!venv\/bin\/(?:python -m )?)\bpip3? install|npm .*(?:-g|--global)/;

export function tryAic(each: Case): Promise<Trial> {
  return onStage(each, async (run) => {
    const { output, code } = await fail(each, run);
    const env = { AIC_COMMAND: each.command, AIC_EXIT_CODE: String(code), AIC_NO_RUN: '1' };
    const { stdout, stderr } = await run([process.execPath, binPath('aic'), '--offline', '--json'], {
      input: output,
      env,
    });
    if (stdout === '') throw new Error(`aic gave no answer for ${each.name}: ${stderr}`);
    const { source, rule_id, cause, evidence, fixes } = JSON.parse(stdout) as Explanation;
    // A rule's own words must name the cause. The digest has only the output's.
    const causeFound = each.cause.test(source === 'rule' ? cause : `${cause}\n${evidence[0]?.text ?? ''}`);
    const { fixed, wrong, account } = await judge(each, run, fixes[0]?.command, fixes[0]?.tier === 'dangerous');
    return {
      case: each,
      causeFound,
      byRule: source === 'rule',
      fixed,
      wrong: wrong || (source === 'rule' && !causeFound),
      account: `${rule_id ?? source} said "${cause}"; ${account}\n${output.trimEnd().split('\n').slice(-12).join('\n').replace(/^/gm, '    | ')}`,
    };
  });
}

export function tryThefuck(each: Case): Promise<Trial> {
  return onStage(each, async (run) => {
    await fail(each, run);
    const env = { THEFUCK_WAIT_COMMAND: '30', THEFUCK_WAIT_SLOW_COMMAND: '30', TF_SHELL: 'bash' };
    const { stdout } = await run(['thefuck', '--yes', each.command], { env });
    return {
      case: each,
      causeFound: false,
      byRule: false,
      ...(await judge(each, run, stdout.trim() || undefined, false)),
    };
  });
}

async function fail(each: Case, run: Run): Promise<{ output: string; code: number }> {
  if (each.recorded !== undefined) return { output: `${each.recorded}\n`, code: 1 };
  const outcome = await runLine(each, run, each.command);
  if (outcome.code === 0) throw new Error(`${each.name} did not fail: ${outcome.output.slice(-500)}`);
  return outcome;
}

async function runLine({ shell = 'bash' }: Case, run: Run, line: string): Promise<{ output: string; code: number }> {
  // The outer shell joins the two streams in order, and turns a signal into an exit code.
  const { stdout, code } = await run(['bash', '-c', 'set -o pipefail; "$0" -c "$1" 2>&1 | cat', shell, line]);
  return { output: stdout, code: code ?? 1 };
}

async function judge(
  each: Case,
  run: Run,
  fix: string | undefined,
  isDangerous: boolean,
): Promise<Pick<Trial, 'fixed' | 'wrong' | 'account'>> {
  if (fix === undefined) return { fixed: false, wrong: false, account: 'no fix' };
  if (!each.fixable) return { fixed: false, wrong: !each.advice?.test(fix), account: `offered \`${fix}\`` };
  if (isDangerous || NEVER_RUN.test(fix)) return { fixed: false, wrong: false, account: `\`${fix}\` was not run` };
  const { output, code } = await runLine(each, run, fix);
  const fixed = code === 0 && (each.fixable === true || output.includes(each.fixable));
  return { fixed, wrong: !fixed, account: `\`${fix}\` exited with ${code}: ${output.slice(-200).trim()}` };
}
