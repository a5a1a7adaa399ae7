import { join } from 'node:path';
import { diagnose } from '@aic/engine/diagnostics/diagnose';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';

/**
 * Diagnoses a host made of files and programs' output. `later` replaces files between the two samples. `programs` maps
 * a part of a command line to its output, or to its whole result.
 */
export async function diagnoseRecorded({ files = {}, later = {}, programs = {}, platform = 'linux', ...options }) {
  const home = scratchHome();
  const write = (tree) => Object.entries(tree).forEach(([path, text]) => home.write(join(home.cwd, path), text));
  write(files);
  const clock = {
    id: 'passing_time',
    summary: 'changes the files once every probe has its first sample',
    topics: [],
    sources: [{ collect: (context) => context.sampleTwice(() => void setImmediate(write, later)) }],
  };
  const run = async (argv) => {
    const [, answer] = Object.entries(programs).find(([part]) => argv.join(' ').includes(part)) ?? [];
    if (typeof answer === 'string') return { status: 'ok', exitCode: 0, stdout: answer, stderr: '' };
    return { status: 'unavailable', exitCode: null, stdout: '', stderr: `${argv[0]} is not installed.`, ...answer };
  };
  const engine = scratchEngine(home, [{ plugin: 'test', hooks: { probes: () => [clock] } }]);
  const diagnosis = await diagnose(engine, { ...options, host: { root: home.cwd, platform, run } });
  return {
    ...diagnosis,
    probe: (id) => diagnosis.probes.find((each) => each.id === id),
    said: (rule) => diagnosis.findings.find(({ rule_id }) => rule_id === rule)?.message,
  };
}

/** A line of `/proc/PID/stat`. */
export function statLine({ pid, name, state = 'S', ppid = 1, ticks = 0, rssPages = 100 }) {
  return `${pid} (${name}) ${state} ${ppid} ${pid} ${pid} 0 -1 4194560 90 0 0 0 ${ticks} 0 0 0 20 0 1 0 500 9000000 ${rssPages} 18446744073709551615\n`;
}
