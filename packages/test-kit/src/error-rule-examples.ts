import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { digestText } from '@aic/engine/digest/digester';
import { Scene } from '@aic/engine/explain/rules/matching/scene';
import { settleAnswer } from '@aic/engine/explain/rules/matching/settle-answer';
import type { CommandRecord, ErrorRule, ErrorRuleExample, RuleMatch } from '@aic/plugin-sdk';
import { scratchEngine } from './scratch-engine.ts';
import { scratchHome, type ScratchHome } from './scratch-home.ts';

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

/** A scratch home with the example's files, and nothing on PATH but its programs. */
export function exampleHome({ files = {}, programs = [] }: ErrorRuleExample): ScratchHome {
  const scratch = scratchHome();
  scratch.env.PATH = join(scratch.root, 'bin');
  for (const program of programs) scratch.write(join(scratch.root, 'bin', program), '', 0o755);
  for (const [name, content] of Object.entries(files)) {
    if (name.endsWith('/')) mkdirSync(join(scratch.cwd, name), { recursive: true });
    else scratch.write(name.replace(/\*$/, ''), content, name.endsWith('*') ? 0o755 : 0o644);
  }
  return scratch;
}

/** What one rule says to an example. */
export async function answerExample(rule: ErrorRule, example: ErrorRuleExample): Promise<RuleMatch | undefined> {
  const scratch = exampleHome(example);
  const digest = digestText(example.output);
  const scene = new Scene(scratchEngine(scratch), exampleRecord(example, scratch.cwd), digest, example.machine);
  const answer = await scene.ask(rule);
  return answer && settleAnswer(answer, digest.lines);
}
