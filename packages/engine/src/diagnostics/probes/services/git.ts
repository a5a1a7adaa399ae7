import type { GitFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { systemReason } from '../../../config/system-error.ts';
import { answers } from '../../collect/read-source.ts';
import { count } from '@aic/plugin-sdk/terminal/amounts';

const MAX_CHANGES = 200;

export const gitProbe: Probe<GitFacts> = {
  id: 'git',
  summary: 'the working tree and its last commits',
  topics: ['build'],
  deep: true,
  sources: [{ programs: ['git'], collect }],
  describe: ({ branch, changes, commits }) => [
    `on ${branch}, ${count(changes.length, 'changed file')}`,
    ...changes.slice(0, 15),
    ...commits,
  ],
};

async function collect(context: ProbeContext): Promise<GitFacts> {
  if (!(await answers(context, context.cwd))) context.giveUp('timeout', 'this folder is on a dead mount');
  const git = async (...words: string[]): Promise<string[]> =>
    (await context.run(['git', '-C', context.cwd, ...words])).split('\n').filter(Boolean);
  const [[head = '', ...changes], commits] = await Promise.all([
    git('status', '--short', '--branch').catch((error: unknown) => {
      if (systemReason(error).includes('not a git repository'))
        context.giveUp('unavailable', 'not in a git repository');
      throw error;
    }),
    // A repository with no commit yet has no log.
    git('log', '-5', '--format=%h %cr: %s').catch(() => []),
  ]);
  return { branch: head.replace('## ', ''), changes: changes.slice(0, MAX_CHANGES), commits };
}
