import type { ProbeContext } from '@aic/plugin-sdk';
import { CouldNotLook, type Exec } from './cluster/kubectl.ts';
import type { ClusterFacts } from './facts.ts';
import { look } from './look.ts';
import { SECTION, type Settings } from './settings.ts';

const CONNECT_SECS = 2;
/** Less than aic gives a probe, so that a slow log costs the log and not the findings. */
const BUDGET_MS = 6500;
const CLUSTER_TOPICS = ['kubernetes', 'k8s', 'container'];

/** The look that `aic diagnose` takes. */
export async function collect(probe: ProbeContext): Promise<ClusterFacts> {
  const deadline = performance.now() + BUDGET_MS;
  const settings: Settings = await probe.settings(SECTION);
  const isAbout = probe.topics.some((topic) => CLUSTER_TOPICS.includes(topic));
  if (settings.diagnose === 'never' || (settings.diagnose === 'symptom' && !isAbout)) {
    probe.giveUp('unavailable', `kubernetes.diagnose is "${settings.diagnose}"`);
  }
  // Otherwise the host's CPU probe would measure our own kubectls.
  const sampled = probe.sampleTwice(() => undefined);
  const exec: Exec = (argv, bounds) => probe.exec(argv, bounds);
  try {
    const facts = await look(exec, (text) => probe.forTerminal(text), {
      ...settings,
      sinceSecs: probe.sinceSecs,
      connectSecs: settings.connect_timeout_secs ?? CONNECT_SECS,
      deadline,
      after: sampled,
    });
    for (const part of facts.missed) probe.missed(part);
    return facts;
  } catch (error) {
    if (!(error instanceof CouldNotLook)) throw error;
    return probe.giveUp(
      error.status,
      error.reason + (error.status === 'timeout' ? '; aic kubernetes waits longer' : ''),
    );
  }
}
