import type { FileFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { answers } from '../../collect/read-source.ts';
import { describeSurvey, survey } from './survey.ts';

const WALK_MS = 250;

export const tmpBigProbe: Probe<FileFacts> = {
  id: 'tmp_big',
  summary: 'the largest files in /tmp',
  topics: ['disk'],
  deep: true,
  sources: [{ collect }],
  describe: ({ surveys }) => surveys.flatMap((found) => describeSurvey(found, found.largest)),
};

export const tmpRecentProbe: Probe<FileFacts> = {
  id: 'tmp_recent',
  summary: 'files in /tmp that are growing or were just written',
  topics: ['disk'],
  deep: true,
  sources: [
    {
      collect: async (context) =>
        (await context.factsOf('tmp_big')) ?? context.giveUp('error', '/tmp could not be walked'),
    },
  ],
  describe: ({ surveys }) => surveys.flatMap((found) => describeSurvey(found, found.recent)),
};

async function collect(context: ProbeContext): Promise<FileFacts> {
  if (!(await answers(context, '/tmp'))) context.giveUp('timeout', '/tmp is on a dead mount');
  // Walking while the other probes sample would be measured as load.
  await context.sampleTwice(() => undefined);
  return { surveys: [await survey(context, ['/tmp'], WALK_MS)] };
}
