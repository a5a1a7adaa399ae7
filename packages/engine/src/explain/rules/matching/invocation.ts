import { basename } from 'node:path';
import type { Invocation, Word } from '@aic/plugin-sdk';

/** Programs that run the rest of their line, and those of their options that take a value. */
const WRAPPERS = new Map([
  ['sudo', /^-[ugChpUD]$/],
  ['doas', /^-[uC]$/],
  ['env', /^-u$/],
  ['nice', /^-n$/],
  ['timeout', /^-[sk]$/],
  ['stdbuf', /^-[ioe]$/],
  ['time', /^-[fo]$/],
  ['exec', /^-a$/],
  ['nohup', /^$/],
  ['command', /^$/],
]);

/** Options that take a value, which must not be taken for the verb or an operand. */
const VALUE_OPTIONS = new Map([
  ['git', /^(?:-[CcmF]|--git-dir|--work-tree|--depth)$/],
  ['kubectl', /^(?:-[nsolfc]|--namespace|--context|--kubeconfig|--server|--cluster|--user)$/],
  ['docker', /^(?:-[Hc]|--host|--context|--config)$/],
  ['npm', /^(?:-w|--workspace|--prefix|--registry|--loglevel)$/],
  ['pnpm', /^(?:-[CF]|--dir|--filter)$/],
  ['yarn', /^--cwd$/],
  ['make', /^-[CfI]$/],
  ['systemctl', /^-[HMtpn]$/],
  ['ssh', /^-[BbcDEeFIiJLlmOopQRSWw]$/],
  ['apt', /^-[oct]$/],
  ['apt-get', /^-[oct]$/],
  ['java', /^(?:-cp|-classpath|--class-path|-p)$/],
]);

const isOption = ({ value }: Word): boolean => value.startsWith('-');

/** `python3.11` and `/usr/bin/gcc-12` go by their plain names. */
export function programName(name: string): string {
  return basename(name).replace(/^(python|pip|pytest|gcc|g\+\+|clang|clang\+\+)-?[\d.]+$/, '$1');
}

/** The command behind any wrappers. `python -m pip` is both Python's and pip's. */
export function invocationsOf(
  words: Word[],
  assignments: Word[],
  redirects: Invocation['redirects'],
  elevated = false,
): Invocation[] {
  const [name, ...args] = words;
  if (!name) return [];
  const program = programName(name.value);
  const inner = wrappedAt(program, args);
  if (inner >= 0) {
    const given = args.slice(0, inner).filter(({ value }) => /^\w+=/.test(value));
    const asRoot = elevated || program === 'sudo' || program === 'doas';
    return invocationsOf(args.slice(inner), [...assignments, ...given], redirects, asRoot);
  }

  const [verb, ...operands] = positionals(args, VALUE_OPTIONS.get(program)).filter(({ value }) => value[0] !== '+');
  const span = { start: name.start, end: (args.at(-1) ?? name).end };
  const command = { ...span, program, name, args, verb, operands, redirects, assignments, elevated };
  const runsPip = program === 'python' && args[0]?.value === '-m' && args[1]?.value === 'pip';
  const modules = runsPip ? invocationsOf(args.slice(1), assignments, redirects, elevated) : [];
  return [command, ...modules.map((module) => ({ ...module, interpreter: name }))];
}

function wrappedAt(program: string, args: Word[]): number {
  const takesValue = WRAPPERS.get(program);
  if (!takesValue) return -1;
  const name = positionals(args, takesValue).filter(({ value }) => !/^\w+=/.test(value))[program === 'timeout' ? 1 : 0];
  return name ? args.indexOf(name) : -1;
}

function positionals(args: Word[], takesValue: RegExp | undefined): Word[] {
  return args.filter((word, index) => !isOption(word) && !takesValue?.test(args[index - 1]?.value ?? ' '));
}
