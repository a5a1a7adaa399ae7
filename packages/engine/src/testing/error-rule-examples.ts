import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { CommandRecord, ErrorRule, ErrorRuleExample, RuleMatch } from '@aic/plugin-sdk';
import { digestText } from '../digest/digester.ts';
import { Scene } from '../explain/rules/matching/scene.ts';
import { settleAnswer } from '../explain/rules/matching/settle-answer.ts';
import { scratchContext } from './scratch-context.ts';

export function exampleRecord({ command, output, exitCode = 1 }: ErrorRuleExample, cwd: string): CommandRecord {
  return {
    id: '0123456789abcdef',
    command,
    exit_code: exitCode,
    output_lines: output.split('\n'),
    timestamp: new Date().toISOString(),
    capture_mode: 'ExplicitCapture',
    capture_quality: 'FullOutput',
    cwd,
    duration_ms: 0,
  };
}

/** Writes the example's files into `cwd` and its programs beside that, and returns the PATH that holds only those. */
export function layOutExample({ files = {}, programs = [] }: ErrorRuleExample, cwd: string): string {
  const bin = join(dirname(cwd), 'bin');
  const write = (file: string, content: string, mode: number): void => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode });
  };
  for (const program of programs) write(join(bin, program), '', 0o755);
  for (const [name, content] of Object.entries(files)) {
    const path = resolve(cwd, name.replace(/\*$/, ''));
    if (!path.startsWith(`${dirname(cwd)}/`)) throw new Error(`${name} is outside the example's folder`);
    if (name.endsWith('/')) mkdirSync(path, { recursive: true });
    else write(path, content, name.endsWith('*') ? 0o755 : 0o644);
  }
  return bin;
}

/** What one rule says to an example, in a scratch home. */
export async function answerExample(
  install: string,
  rule: ErrorRule,
  example: ErrorRuleExample,
): Promise<RuleMatch | undefined> {
  const scratch = scratchContext({}, install);
  try {
    const context = { ...scratch, env: { ...scratch.env, PATH: layOutExample(example, scratch.cwd) } };
    const digest = digestText(example.output);
    const answer = await new Scene(context, exampleRecord(example, scratch.cwd), digest, example.machine).ask(rule);
    return answer && settleAnswer(answer, digest.lines);
  } finally {
    scratch.remove();
  }
}
