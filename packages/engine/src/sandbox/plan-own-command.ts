import { existsSync } from 'node:fs';
import { classifyArgv } from '../policy/classify.ts';
import { absolutePath } from '../policy/real-path.ts';
import { pickVariables } from './environment.ts';
import { makePlan, type Confinement } from './make-plan.ts';
import type { OwnSandbox } from './own-sandbox.ts';
import { DEEP_SCAN, OPERAND_SCAN, QUICK_SCAN, scanSecretNames } from './scan-secret-names.ts';

/** Unlike a model's command, the user's own is found on their PATH and may have their terminal. */
const USER_VARIABLES = ['PATH', 'TERM', 'COLORTERM', 'NO_COLOR'];

export interface OwnConfinement extends Confinement {
  /** Whether the search for secret names saw all of the workspace. */
  scanComplete: boolean;
}

/** The plan for any argv. The classifier's verdict plays no part: it only says which folders are read whole. */
export async function planOwnCommand(
  { context, workspace, settings }: OwnSandbox,
  argv: readonly string[],
): Promise<OwnConfinement> {
  const operands = argv
    .slice(1)
    .flatMap((word) => [word, word.slice(word.indexOf('=') + 1)])
    .filter(Boolean)
    .map((word) => absolutePath(word, context.cwd))
    .filter((path) => existsSync(path));
  const reads = argv.length === 0 ? [] : (classifyArgv(argv, context).pipelines[0]?.stages[0]?.reads ?? []);
  const readWhole = reads.filter(({ access }) => access === 'recursive').map(({ path }) => path);

  const around = scanSecretNames([workspace, ...settings.add_dirs, ...settings.add_dirs_ro], QUICK_SCAN);
  const deep = scanSecretNames(readWhole, DEEP_SCAN);
  if (!deep.complete)
    context.warn('The command reads a folder too large to search for secret files, so some may be read.');
  const secrets = [around, deep, scanSecretNames(operands, OPERAND_SCAN)].flatMap((scan) => scan.secrets);

  const { plan, env } = await makePlan(context, { workspace, settings, secrets });
  return { plan, env: { ...env, ...pickVariables(context.env, USER_VARIABLES) }, scanComplete: around.complete };
}
