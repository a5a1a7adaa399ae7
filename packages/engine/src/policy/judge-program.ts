import { Call } from './call.ts';
import { mentionsSecret } from './checks/mentions.ts';
import type { Invocation } from './invocation.ts';
import { matchAction } from './match-action.ts';
import { matchReader } from './match-reader.ts';
import { outcomeOf, unlisted, type Outcome } from './outcome.ts';
import type { Program } from './rule.ts';
import { verbFinder } from './verbs.ts';
import type { Judgement } from './verdict.ts';

const LISTED_READERS = 'Use a listed reader, such as cat, grep, ls, ps, ss or journalctl.';
/** Without one of these, the `ssh` of `journalctl --odd -u ssh` is only a name. */
const LEADS_TO_COMMAND = /^(?:-[exXI]|--?(?:exec\S*)?|exec|run|foreach)$|^[^=\s]*=\S*\s/;

/** Judges a command by its program's rules alone. */
export function judgeProgram(program: Program | undefined, invocation: Invocation): Outcome {
  const { name, argv } = invocation;
  if (!program) return unknownUse(unlisted(`${name} is not a listed program`, LISTED_READERS), invocation, true);
  if (program.safe && argv.length === 2 && /^--(?:version|help)$/.test(argv[1] ?? '')) {
    return outcomeOf({ tier: 'safe', reason: `${name} only describes itself.`, ruleId: name }, argv);
  }

  const findVerbs = verbFinder(program, argv.slice(1));
  let nearest: { misfit: string; verbs: string[] } | undefined;
  for (const reader of program.safe ?? []) {
    const found = findVerbs(reader.verbs, false);
    const result = found && matchReader(program, reader, found, invocation);
    if (!result) continue;
    if ('tier' in result) return result;
    if (!nearest || found.verbs.length > nearest.verbs.length) nearest = { ...result, verbs: found.verbs };
  }
  for (const tier of ['dangerous', 'confirm'] as const) {
    for (const action of program[tier] ?? []) {
      const found = findVerbs(action.verbs, tier === 'dangerous');
      const result = found && matchAction(program, action, tier, found, invocation);
      if (result) return result;
    }
  }

  const problem = nearest
    ? `${[name, ...nearest.verbs].join(' ')}: ${nearest.misfit}`
    : `This use of ${name} is not listed`;
  const instead =
    program.instead ??
    (program.safe ? 'Write its plain read-only form, with common options spelled in full.' : LISTED_READERS);
  const opaque =
    !program.safe ||
    program.wraps !== undefined ||
    program.runs === true ||
    argv.some((word) => LEADS_TO_COMMAND.test(word));
  return unknownUse(unlisted(problem, instead), invocation, opaque);
}

function unknownUse(judgement: Judgement, { argv, scope, piped }: Invocation, opaque: boolean): Outcome {
  const secret = mentionsSecret(new Call(scope, argv.slice(1), piped));
  return outcomeOf(secret ? { ...secret, ruleId: 'secret-path' } : judgement, argv, { opaque });
}
