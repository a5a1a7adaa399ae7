import type { ApprovalRequest } from '@aic/engine/tools/approval';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { notice } from '../ui/notices.ts';

export const APPROVAL_PROMPT = 'Run it? [y/N] ';

/** Printed whole and left to the terminal to wrap, since the yes covers exactly this. */
export function showApprovalRequest({ tool, details, reasons }: ApprovalRequest): void {
  const { bold, yellow } = styleFor(process.stderr);
  notice(yellow(`? ${tool} needs your yes`));
  for (const line of details) notice(`  ${line.startsWith(' ') ? line : bold(line)}`);
  for (const reason of reasons) notice(`  ${reason}`);
}

export function isYes(answer: string | undefined): boolean {
  return /^y(?:es)?$/i.test(answer?.trim() ?? '');
}
