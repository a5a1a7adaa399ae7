import { layOutExample } from '@aic/engine/testing/error-rule-examples';
import type { ErrorRuleExample } from '@aic/plugin-sdk';
import { scratchHome, type ScratchHome } from './scratch-home.ts';

/** A scratch home with the example's files, and nothing on PATH but its programs. */
export function exampleHome(example: ErrorRuleExample): ScratchHome {
  const scratch = scratchHome();
  scratch.env.PATH = layOutExample(example, scratch.cwd);
  return scratch;
}
