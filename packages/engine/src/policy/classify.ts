import { resolve } from 'node:path';
import type { Context } from '../config/context.ts';
import { LineJudge } from './line-judge.ts';
import { Scope } from './scope.ts';
import { strictest, type Verdict } from './verdict.ts';

export const MAX_LINE_LENGTH = 4096;

/**
 * Judges a command line without running it. `context.cwd` fixes the workspace, and `cwd` is where the line would run.
 * Only `context.config` is consulted: pass one from `workspaceConfig` for `.aic.toml` to count.
 */
export function classify(line: string, context: Context, cwd: string = context.cwd): Verdict {
  // The start of an overlong line is still read, because it may be dangerous and not just unknown.
  const read = line.slice(0, MAX_LINE_LENGTH);
  const verdict = judge(new Scope(context, read, resolve(context.cwd, cwd)));
  if (read === line) return verdict;
  const reason = `The line is longer than ${MAX_LINE_LENGTH} characters. Split it into shorter commands.`;
  return { ...strictest({ tier: 'unknown', reason, ruleId: 'shell.length' }, verdict), pipelines: [] };
}

/** As `classify`, for words that no shell will see: nothing in them is expanded. */
export function classifyArgv(argv: readonly string[], context: Context, cwd: string = context.cwd): Verdict {
  return new LineJudge(new Scope(context, argv.join(' '), resolve(context.cwd, cwd))).argv([...argv]);
}

function judge(scope: Scope): Verdict {
  try {
    return new LineJudge(scope).line(scope.line);
  } catch (error) {
    // The parser recurses, and a few thousand brackets overflow the stack.
    if (!(error instanceof RangeError)) throw error;
    const reason = 'The line is nested too deeply. Write plain commands.';
    return { tier: 'unknown', reason, ruleId: 'shell.syntax', pipelines: [] };
  }
}
