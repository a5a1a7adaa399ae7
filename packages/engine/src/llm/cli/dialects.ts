import { basename } from 'node:path';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { reportedTokens } from '../anthropic/reported-tokens.ts';
import { ProviderFailure } from '../failure.ts';
import { objectOf, objectsOf, parseJson, textOf } from '../json-values.ts';
import type { CliProvider } from '../provider/provider.ts';
import type { CliOutcome } from './run-cli.ts';

interface Answer {
  text: string;
  inputTokens?: number;
  outputTokens?: number;
}

/** How one program is started and its answer read. */
interface Dialect {
  args: string[];
  env?: Record<string, string>;
  warning?: string;
  read(outcome: CliOutcome): Answer;
}

/** Together these stop Claude Code's tools, hooks, MCP servers and project files. */
const CLAUDE_ARGS = [
  ['-p'],
  ['--tools', ''],
  ['--strict-mcp-config'],
  ['--safe-mode'],
  ['--setting-sources', 'user'],
  ['--disable-slash-commands'],
  ['--no-session-persistence'],
  ['--output-format', 'json'],
].flat();
const KIRO_ARGS = ['chat', '--no-interactive'];
const LAST_ERROR_LINES = 3;

export function dialectOf({ program, settings }: CliProvider): Dialect {
  const { model, cli_args: own = [] } = settings;
  const modelArgs = model ? ['--model', model] : [];
  const name = basename(program);
  if (/^claude\b/.test(name)) {
    const env = { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' };
    return { args: [...CLAUDE_ARGS, ...modelArgs, ...own], env, read: readClaude };
  }
  if (/^kiro\b/.test(name)) {
    return {
      args: [...KIRO_ARGS, ...modelArgs, ...own.filter((arg) => !KIRO_ARGS.includes(arg))],
      warning: `${name} cannot be run without its own tools, and aic does not confine them.`,
      read: (outcome) => ({ text: readPlain(outcome).text.replace(/^> /, '') }),
    };
  }
  return { args: own, read: readPlain };
}

function readClaude(outcome: CliOutcome): Answer {
  // With its `verbose` setting on, it prints a list of messages that ends with the result.
  const parsed = parseJson(outcome.stdout);
  const report = objectsOf(parsed).at(-1) ?? objectOf(parsed);
  const text = textOf(report.result);
  if (report.is_error) {
    const kind = /prompt is too long/i.test(text) ? 'context-overflow' : 'cli-failed';
    throw new ProviderFailure(kind, text || textOf(report.subtype));
  }
  if (outcome.failure !== undefined || !('result' in report)) return readPlain(outcome);
  return { text, ...reportedTokens(objectOf(report.usage)) };
}

function readPlain({ failure, stdout, stderr }: CliOutcome): Answer {
  if (failure === undefined) return { text: stripEscapes(stdout).trim() };
  const lines = (stderr.trim() || stdout.trim()).split('\n').slice(-LAST_ERROR_LINES);
  throw new ProviderFailure('cli-failed', `${failure}. ${lines.join('\n')}`);
}
