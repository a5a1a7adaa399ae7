import { basename } from 'node:path';
import type { LineResult } from '../../effects/run-line.ts';
import type { Stage } from '../../policy/verdict.ts';

const REFUSAL =
  /permission denied|not permitted|\bEACCES\b|\bEPERM\b|couldn.t connect|could not resolve|to connect to bus/i;
const MAX_NAMED = 5;

/** Tells the model what the sandbox did to a result, so that it does not take that for the host's fault. */
export function sandboxNotes(
  stages: readonly Stage[],
  { stdout, stderr }: LineResult,
  skipped: readonly string[],
): string[] {
  const confined = stages.filter(({ unconfined }) => !unconfined);
  if (confined.length === 0) return [];
  const merged = confined.some((stage) => stage.stderr === 'stdout');
  const refused = [stderr, ...(merged ? [stdout] : [])].some(({ head, tail }) => REFUSAL.test(head + tail));
  const unhashed = refused ? /^fatal: cannot hash (.+)$/m.exec(stderr.head)?.[1] : undefined;
  const more = skipped.length > MAX_NAMED ? ` and ${skipped.length - MAX_NAMED} more` : '';
  return [
    ...(skipped.length > 0
      ? [`The sandbox masked secret files: ${skipped.slice(0, MAX_NAMED).join(', ')}${more}.`]
      : []),
    ...(refused
      ? [
          "The refusal below may come from aic's sandbox, and not from the host. The sandbox denies secret files, " +
            "devices, other processes' internals, and any write, socket or signal that was not granted. Do not " +
            'conclude that permissions are wrong unless `ls -l` or `stat` shows it.',
        ]
      : []),
    ...(refused && confined.some(({ command }) => basename(command[0] ?? '') === 'dmesg')
      ? ["Read the kernel's log with `journalctl -k` instead."]
      : []),
    ...(unhashed === undefined
      ? []
      : [
          `git stopped at ${unhashed}, which the sandbox masks. Leave it out by adding: -- ':(top,exclude)${unhashed}'`,
        ]),
    ...(confined.some(asksForOwners)
      ? ["aic's sandbox hides which process owns a socket or an open file, so those columns are incomplete."]
      : []),
  ];
}

/** These say nothing when they cannot look at another process's descriptors. */
function asksForOwners({ command: [program = '', ...words] }: Stage): boolean {
  const name = basename(program);
  const wantsProcesses = words.some((word) => /^-[a-z\d]*p|^--pro(?:cesses|gram)/i.test(word));
  return name === 'lsof' || name === 'fuser' || ((name === 'ss' || name === 'netstat') && wantsProcesses);
}
