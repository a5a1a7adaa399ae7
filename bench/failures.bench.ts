// How often aic, offline, names the cause of a real failure and mends it, beside thefuck.
//
// Each case is set up in a scratch folder, in network, mount and process namespaces of its own, so this needs root on
// Linux. Its command is run, and the output goes to the built aic. Where the case has a mechanical fix, aic's first
// is run, and must succeed and pass the case's proof. thefuck gets a fresh copy of each case that can safely be run
// again, and its suggestion is judged the same way. All labels are model-labelled.
//
// FAILURES=REGEX picks cases by `family/name`, and FAILURES_PEER=off leaves thefuck out. A case whose programs are not
// installed is skipped by name.
import { availableParallelism } from 'node:os';
import { isInstalled } from '@aic/test-kit/needs';
import type { Figure } from './figure.ts';
import { loadCases, type Case } from './failures/case.ts';
import { stageProblem } from './failures/stage.ts';
import { tryAic, tryThefuck, type Trial } from './failures/trial.ts';

export async function measure(): Promise<Figure[]> {
  const problem = stageProblem();
  if (problem) {
    console.log(`  skipped every case: ${problem}`);
    return [];
  }
  const chosen = new RegExp(process.env.FAILURES ?? '');
  const waiting = (await loadCases()).filter((each) => chosen.test(each.name) && canRun(each));
  const hasPeer = process.env.FAILURES_PEER !== 'off' && canRun({ name: 'the comparison', needs: ['thefuck'] });
  const [ours, theirs]: [Trial[], Trial[]] = [[], []];
  const work = async (): Promise<void> => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const trial = await tryAic(next);
      ours.push(trial);
      if (trial.wrong || !trial.causeFound || (next.fixable && !trial.fixed))
        console.log(`  ${next.name}: ${trial.account}`);
      if (hasPeer && next.recorded === undefined && !next.noRerun) theirs.push(await tryThefuck(next));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));

  const real = ours.filter((trial) => trial.case.recorded === undefined);
  const shared = ours.filter((trial) => theirs.some((other) => other.case === trial.case));
  const comparison = [
    fixed("aic on thefuck's cases: fixed", shared),
    wrong("aic on thefuck's cases: wrong", shared),
    fixed('thefuck: fixed', theirs),
    wrong('thefuck: wrong', theirs),
  ];
  return [
    {
      name: 'failures really produced',
      value: real.length,
      unit: 'cases',
      atLeast: 150,
      detail: `and ${ours.length - real.length} recorded`,
    },
    { ...share('look-alike traps among them', real, (trial) => trial.case.trap === true), atLeast: 20 },
    { ...share('aic: cause found', ours, ({ causeFound }) => causeFound), atLeast: 90 },
    share('aic: cause found by a rule', ours, ({ causeFound, byRule }) => causeFound && byRule),
    { ...fixed('aic: fixed', ours), atLeast: 80 },
    { ...wrong('aic: wrong', ours), atMost: 0 },
    ...(hasPeer ? comparison : []),
  ];
}

function canRun({ name, needs = [] }: Pick<Case, 'name' | 'needs'>): boolean {
  const missing = needs.filter((program) => !isInstalled(program));
  if (missing.length > 0) console.log(`  skipped ${name}: needs ${missing.join(', ')}`);
  return missing.length === 0;
}

function share(name: string, trials: Trial[], counts: (trial: Trial) => boolean): Figure {
  const count = trials.filter(counts).length;
  return { name, value: (100 * count) / Math.max(trials.length, 1), unit: '%', detail: `${count} of ${trials.length}` };
}

function fixed(name: string, trials: Trial[]): Figure {
  return share(
    name,
    trials.filter((trial) => trial.case.fixable),
    (trial) => trial.fixed,
  );
}

function wrong(name: string, trials: Trial[]): Figure {
  return {
    name,
    value: trials.filter((trial) => trial.wrong).length,
    unit: 'answers',
    detail: `in ${trials.length} cases`,
  };
}
