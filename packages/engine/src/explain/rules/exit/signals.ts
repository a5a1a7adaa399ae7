import { constants } from 'node:os';
import type { Failure, Hit, OpenRule } from '@aic/plugin-sdk';
import { processName, size } from '../advice/prose.ts';
import { runsElsewhere } from '../matching/voices.ts';

/** What a shell, or the program that started the dead one, prints. It says no more than the exit code does. */
const NOTICE =
  /(?:^|\d +|: )(?:Killed|Segmentation fault|Aborted|Terminated|Bus error|Illegal instruction|Floating point exception|Hangup|(?:CPU time|File size) limit exceeded)\b|^zsh: |terminated by signal|^npm (?:ERR!|error) |\] Error 1[3-5]\d$|exit(?:ed with)? code 1[3-5]\d/;
const CLOCK_SLACK_MS = 1500;
const MAX_DELAY_MS = 60_000;

const MEANINGS: Partial<Record<string, string>> = {
  SIGHUP: 'a hangup: its terminal or SSH session closed',
  SIGINT: 'an interrupt, as from Ctrl-C',
  SIGQUIT: 'a request to quit, as from Ctrl-\\',
  SIGILL: 'an illegal instruction: it was built for a newer processor, or hit a trap in its own code',
  SIGABRT: 'an abort: it stopped itself, as on a failed assertion or a corrupt heap',
  SIGBUS: 'a bus error, as when a mapped file shrinks or shared memory is full',
  SIGFPE: 'an arithmetic fault, most often an integer division by zero',
  SIGSEGV: 'a segmentation fault: it touched memory that is not its own, or overflowed its stack',
  SIGPIPE: 'a broken pipe: what was reading its output had ended',
  SIGALRM: 'an alarm: a timer that it had set ran out',
  SIGTERM: 'a request to terminate from another process, such as `kill` or a supervisor',
  SIGXCPU: 'the end of its CPU time limit (ulimit -t)',
  SIGXFSZ: 'a write past its file size limit (ulimit -f)',
  SIGSYS: 'a system call that its sandbox forbids',
};

/** The notices of a death, or undefined if the output has something better to say. */
function bareDeath({ evidence, record, search }: Failure): Hit[] | undefined {
  // Some checkers exit with the number of problems that they found.
  if (search(new RegExp(`(?<!(?:line|code|status))(?:^| )${record.exit_code} [a-z]+s\\b`)).length > 0) return undefined;
  return evidence[0] && !NOTICE.test(evidence[0].text) ? undefined : search(NOTICE).slice(-2);
}

export const killed: OpenRule = {
  id: 'exit.killed',
  async match(failure) {
    const { command, local, machine, record, search } = failure;
    const relayed = search(
      /\] (?:Error 137|Killed)$|Killed signal terminated program|signal:? (?:9, )?SIGKILL|signal: killed/,
    );
    if (record.exit_code !== 137 && relayed.length === 0) return undefined;
    const notices = bareDeath(failure);
    const evidence = [...relayed, ...(notices ?? [])];
    const kills = local && !(command && runsElsewhere(command)) ? await machine.oomKills() : undefined;
    const limitText = (bytes: number | undefined): string =>
      bytes === undefined ? '' : ` The memory limit of its control group is ${size(bytes)}.`;

    const kill = kills?.logged?.findLast(({ atMs, name }) => {
      const apart = Math.abs(atMs - Date.parse(record.timestamp));
      // Output that was piped in or saved has no time of its own, so the name has to agree as well.
      const isLate = record.duration_ms === null && apart < MAX_DELAY_MS && record.command?.includes(name);
      return isLate || apart <= (record.duration_ms ?? 0) + CLOCK_SLACK_MS;
    });
    if (kill)
      return {
        cause: `Out of memory: the kernel's OOM killer ended ${processName(kill)} with SIGKILL at ${size(kill.rssBytes)}.${limitText(kill.limitBytes ?? kills?.limitBytes)}`,
        evidence,
      };
    if (!notices) return undefined;
    const signal =
      record.exit_code === 137
        ? 'The command was killed by SIGKILL (exit 137)'
        : 'A program that the command started was killed by SIGKILL';
    const isRuledOut = kills?.logged && (record.duration_ms !== null || kills.count === 0);
    if (isRuledOut)
      return {
        cause: `${signal}. The kernel logged no kill of its own at that time, so another process sent it, such as \`kill -9\` or a supervisor.`,
        evidence,
      };
    if (kills?.count && kills.limitBytes !== undefined)
      return {
        cause: `${signal}, most likely for running out of memory: its control group has had ${kills.count} OOM kill${kills.count === 1 ? '' : 's'}.${limitText(kills.limitBytes)}`,
        evidence,
      };
    return { cause: `${signal}, which comes from \`kill -9\`, a supervisor's time limit or a memory limit.`, evidence };
  },
  examples: {
    fires: [
      {
        command: './a',
        output: 'Killed',
        exitCode: 137,
        machine: {
          oomKills: () =>
            Promise.resolve({
              count: 1,
              limitBytes: undefined,
              logged: [{ pid: 9, name: 'a', atMs: Date.now(), rssBytes: 2 ** 26, limitBytes: 2 ** 26 }],
            }),
        },
        cause: 'a (pid 9) with SIGKILL at 64 MiB. The memory limit of its control group is 64 MiB',
      },
      {
        command: './a',
        output: '',
        exitCode: 137,
        machine: { oomKills: () => Promise.resolve({ count: 0, limitBytes: 2 ** 26, logged: [] }) },
        cause: 'another process',
      },
    ],
    quiet: [{ exitCode: 1 }],
  },
};

export const signalled: OpenRule = {
  id: 'exit.signal',
  match(failure) {
    const { exit_code } = failure.record;
    const signal = Object.entries(constants.signals).find(([, number]) => number === exit_code - 128)?.[0];
    const meaning = MEANINGS[signal ?? ''];
    const evidence = meaning === undefined ? undefined : bareDeath(failure);
    // git, for one, exits with 129 after printing its usage.
    if (!evidence || failure.search(/^usage: /i).length > 0) return undefined;
    return { cause: `The command was ended by ${signal ?? ''} (exit ${exit_code}), ${meaning ?? ''}.`, evidence };
  },
  examples: {
    fires: [{ command: './a', output: 'Segmentation fault (core dumped)', exitCode: 139, cause: 'SIGSEGV' }],
    quiet: [
      { output: "a: a.c:3: main: Assertion `n > 0' failed.\nAborted", exitCode: 134 },
      { command: 'git log -h', output: 'usage: git log', exitCode: 129 },
    ],
  },
};

export const timedOut: OpenRule = {
  id: 'exit.timeout',
  match(failure) {
    const { exit_code, command } = failure.record;
    const limit = /(?:^|[\s'])timeout (?:-[sk] \S+ |-\S+ )*([\d.]+)([smhd]?) /.exec(command ?? '');
    if (exit_code !== 124 || !limit || !bareDeath(failure)) return undefined;
    return {
      cause: `The command timed out: it was still running after ${limit[1] ?? ''}${limit[2] || 's'}, so \`timeout\` ended it (exit 124).`,
    };
  },
  examples: {
    fires: [{ command: 'timeout 5 ./a', output: '', exitCode: 124, cause: 'after 5s' }],
    quiet: [{ command: './a' }],
  },
};
