import type { Environment } from '@aic/engine/config/paths';
import { isOn } from '@aic/engine/config/switches';

/** Set by programs that drive a shell themselves, and read its prompts or its process: coding agents, editors, mc. */
const DRIVERS = [
  'AGENT',
  'AI_AGENT',
  'CLAUDECODE',
  'CLINE_ACTIVE',
  'CODEX_CI',
  'CODEX_SANDBOX',
  'CODEX_THREAD_ID',
  'COPILOT_AGENT',
  'CURSOR_AGENT',
  'GEMINI_CLI',
  'GOOSE_TERMINAL',
  'OPENCODE',
  'INSIDE_EMACS',
  'INTELLIJ_ENVIRONMENT_READER',
  'VSCODE_RESOLVING_ENVIRONMENT',
  'MC_SID',
];

/** Whether a shell with this environment must not be captured unasked. */
export function mustNotWrap(env: Environment): boolean {
  return env.TERM === 'dumb' || env.TERM_PROGRAM === 'WarpTerminal' || DRIVERS.some((name) => isOn(env, name));
}
