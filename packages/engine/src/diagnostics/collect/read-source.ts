import type { Probe, ProbeContext, ProbeSource } from '@aic/plugin-sdk';
import { isSafeToTouch, readMounts } from '../procfs/mounts.ts';
import { attempt, readText, tryStat } from '../procfs/read.ts';

export function chooseSource({ sources }: Probe, platform: string): ProbeSource<unknown> | undefined {
  return sources.find((source) => (source.platform ?? platform) === platform);
}

export function declaredPrograms(source: ProbeSource<unknown>): readonly string[] {
  if ('argv' in source) return source.argv.slice(0, 1);
  return 'collect' in source ? (source.programs ?? []) : [];
}

export async function readSource(source: ProbeSource<unknown>, context: ProbeContext): Promise<unknown> {
  const { root } = context;
  const { requires } = source;
  const paths = [...(requires?.anyOf ?? []), ...('files' in source ? source.files : [])];
  for (const path of paths)
    if (!(await answers(context, path))) context.giveUp('timeout', `${path} is on a dead mount`);
  if (requires && !requires.anyOf.some((path) => tryStat(root, path)))
    context.giveUp('unavailable', requires.otherwise);

  if ('files' in source) return source.parse(...source.files.map((file) => readText(root, file)));
  if ('argv' in source) return source.parse(await context.run(source.argv));
  return source.collect(context);
}

/** A read of a hung mount cannot be interrupted, so a remote one is touched only once it has answered a child process. */
export async function answers(context: ProbeContext, path: string): Promise<boolean> {
  const mounts = attempt(() => context.shared(readMounts)) ?? [];
  if (isSafeToTouch(mounts, path)) return true;
  const alive = (await context.factsOf('disk'))?.filesystems.flatMap(({ mount, also_at = [] }) => [mount, ...also_at]);
  return isSafeToTouch(
    mounts.filter(({ point }) => !alive?.includes(point)),
    path,
  );
}
