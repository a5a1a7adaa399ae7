// How often aic, offline, names the cause of a real failure and mends it, beside thefuck.
//
// Each case is set up in a scratch folder, in network, mount and process namespaces of its own, so this needs root on
// Linux. Its command is run, and the output goes to the built aic. Where the case has a mechanical fix, aic's first
// is run, and must succeed and pass the case's proof. thefuck gets a fresh copy of each case that can safely be run
// again, and its suggestion is judged the same way. All labels are model-labelled.
//
// FAILURES=REGEX picks cases by `family/name`, and FAILURES_PEER=off leaves thefuck out.
import { availableParallelism } from 'node:os';
import type { Figure } from './figure.ts';
import { loadCases } from './failures/case.ts';
import { tryAic, tryThefuck, type Trial } from './failures/trial.ts';

export async function measure(): Promise<Figure[]> {
  const chosen = new RegExp(process.env.FAILURES ?? '');
  const waiting = (await loadCases()).filter(({ name }) => chosen.test(name));
  const [ours, theirs]: [Trial[], Trial[]] = [[], []];
  const work = async (): Promise<void> => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const trial = await tryAic(next);
      ours.push(trial);
      if (trial.wrong || !trial.causeFound || (next.fixable && !trial.fixed)) console.log(`  ${next.name}: ${trial.account}`);
      if (process.env.FAILURES_PEER !== 'off' && next.recorded === undefined && !next.noRerun) theirs.push(await tryThefuck(next));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));

  const real = ours.filter((trial) => trial.case.recorded === undefined);
  const shared = ours.filter((trial) => theirs.some((other) => other.case === trial.case));
  const traps = ours.filter((trial) => trial.case.trap).length;
  return [
    { name: 'failures really produced', value: real.length, unit: 'cases', atLeast: 150, detail: `and ${ours.length - real.length} recorded; ${traps} in all are traps` },
    { ...share('aic: cause found', ours, ({ causeFound }) => causeFound), atLeast: 90 },
    { ...fixed('aic: fixed', ours), atLeast: 80 },
    { ...wrong('aic: wrong', ours), atMost: 0 },
    fixed("aic on thefuck's cases: fixed", shared),
    fixed('thefuck: fixed', theirs),
    wrong('thefuck: wrong', theirs),
  ];
}

function share(name: string, trials: Trial[], counts: (trial: Trial) => boolean): Figure {
  const count = trials.filter(counts).length;
  return { name, value: (100 * count) / Math.max(trials.length, 1), unit: '%', detail: `${count} of ${trials.length}` };
}

function fixed(name: string, trials: Trial[]): Figure {
  return share(name, trials.filter((trial) => trial.case.fixable), (trial) => trial.fixed);
}

function wrong(name: string, trials: Trial[]): Figure {
  return { name, value: trials.filter((trial) => trial.wrong).length, unit: 'answers', detail: `in ${trials.length} cases` };
}
