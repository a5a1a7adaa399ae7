import type { ContributionHook } from '@aic/plugin-sdk';

const FLAGS = ['-n', '-A', '--context', '--since', '--no-logs'];
const TAKES_VALUE = /^(?:-n|--namespace|--context|--since)$/;

export const slashCommands: ContributionHook<'slashCommands'> = () => [
  {
    name: 'kubernetes',
    aliases: ['k8s'],
    usage: '[-n NAMESPACE | -A] [--context NAME]',
    summary: 'Find what is wrong in a Kubernetes cluster.',
    complete: (words) => (TAKES_VALUE.test(words.at(-1) ?? '') ? [] : FLAGS.filter((flag) => !words.includes(flag))),
    run: async (line, context) => (await import('../run-slash.ts')).runSlash(line, context),
  },
];
