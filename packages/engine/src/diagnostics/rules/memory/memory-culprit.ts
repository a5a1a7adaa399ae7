import type { Facts, ProcessInfo, RuleFinding } from '@aic/plugin-sdk';
import { size } from '@aic/plugin-sdk/terminal/amounts';
import { blame, consumers, describeConsumer, restart } from '../culprits.ts';

type MemoryCulprit = Pick<RuleFinding, 'culprit' | 'evidence' | 'followup'> & { because: string; links: string[] };

/** Who holds the memory that is in use. `because` ends a sentence, and is empty if nobody stands out. */
export function findMemoryCulprit(
  facts: Facts,
  processes: readonly ProcessInfo[],
  { used, shared }: { used: number; shared: number },
): MemoryCulprit {
  const users = consumers(processes, ({ rss_bytes }) => rss_bytes);
  const evidence = users
    .filter(({ amount }) => amount >= used / 50)
    .map((user) => `${describeConsumer(facts, user)} holds ${size(user.amount)}`);
  const [first] = users;
  if (shared >= used / 2 && shared > (first?.amount ?? 0)) {
    return {
      because: `: ${size(shared)} is files on tmpfs or shared memory`,
      evidence,
      followup: 'See which are large: df -h -t tmpfs; ipcs -m',
      links: [],
    };
  }
  if (!first || first.amount < used / 10)
    return {
      because: '',
      evidence,
      followup: facts.process
        ? "No visible process accounts for it. See the kernel's share: grep -i slab /proc/meminfo"
        : 'See who holds it: ps -eo pid,rss,comm --sort=-rss | head',
      links: [],
    };
  return {
    because: `: ${describeConsumer(facts, first)} holds ${size(first.amount)}`,
    culprit: blame(first.process, `${size(first.process.rss_bytes)} resident`),
    evidence: evidence.slice(1),
    followup: `If it is leaking, ${restart(facts, first.process)}; otherwise give it more memory.`,
    links: [`name:${first.process.name}`],
  };
}
