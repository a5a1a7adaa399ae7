// npm run lab [-- --show] [WORD…]: makes real faults, each in a box of its own, and checks what aic diagnose says of them.
import { parseArgs } from 'node:util';
import type { DiagnosisReport } from '@aic/plugin-sdk';
import { withBox } from './box.ts';
import type { Scenario } from './scenario.ts';
import { controls } from './scenarios/controls.ts';
import { networkFaults } from './scenarios/network.ts';
import { processFaults } from './scenarios/processes.ts';
import { serviceFaults } from './scenarios/services.ts';
import { storageFaults } from './scenarios/storage.ts';
import { mistakes } from './verdict.ts';

/** As cron would run it: no terminal, no input and hardly any environment. */
const DIAGNOSE = `user=$1; shift
  install -d -o $user /home/$user 2>/dev/null || true
  exec setpriv --reuid $user --regid $user --clear-groups env -i HOME=/home/$user PATH=/usr/bin:/bin \\
    /opt/bin/node /opt/aic/bin/aic.cjs diagnose "$@" </dev/null`;

const { values, positionals } = parseArgs({ options: { show: { type: 'boolean' } }, allowPositionals: true });
const interrupted = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupted.abort());

function play(scenario: Scenario): Promise<{ wrong: string[]; shown: string }> {
  const { make, init, symptom, user = 'root' } = scenario;
  const words = symptom === undefined ? [] : [symptom];
  return withBox({ init, signal: interrupted.signal }, async (run) => {
    const started = await run(make);
    const { stdout } = await run(DIAGNOSE, user, '--json', ...words);
    const { diagnosis } = JSON.parse(stdout) as { diagnosis: DiagnosisReport };
    const shown = values.show ? await run(DIAGNOSE, user, ...words) : { stdout: '', stderr: '' };
    return { wrong: mistakes(scenario, started.stdout, diagnosis), shown: shown.stderr + shown.stdout };
  });
}

if (process.getuid?.() !== 0) throw new Error('The lab makes namespaces and mounts, so it must run as root on Linux.');
const chosen = [...storageFaults, ...processFaults, ...networkFaults, ...serviceFaults, ...controls].filter(
  ({ name }) => positionals.length === 0 || positionals.some((word) => name.includes(word)),
);
if (chosen.length === 0) throw new Error(`No scenario is named after ${positionals.join(' or ')}.`);

const passed: Scenario[] = [];
for (const scenario of chosen) {
  if (interrupted.signal.aborted) break;
  const { wrong, shown } = await play(scenario).catch((error: unknown) => ({ wrong: [String(error)], shown: '' }));
  const found = scenario.finds.map(({ rule, culprit }) => `${rule} (${culprit})`).join(', ') || 'no findings';
  console.log(wrong.length === 0 ? `ok    ${scenario.name}: ${found}` : `FAIL  ${scenario.name}`);
  for (const line of [...wrong, ...shown.split('\n').filter(Boolean)]) console.log(`        ${line}`);
  if (wrong.length === 0) passed.push(scenario);
}

const tally = (healthy: boolean): string =>
  [passed, chosen].map((some) => some.filter(({ finds }) => (finds.length === 0) === healthy).length).join(' of ');
console.log(`\n${tally(false)} faults found with their culprits and nothing else; ${tally(true)} controls quiet.`);
if (passed.length < chosen.length) process.exitCode = 1;
