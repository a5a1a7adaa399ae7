import type { DeadMount, ProbeContext, ProcessRef } from '@aic/plugin-sdk';
import { systemReason } from '../../../config/system-error.ts';
import { readDescriptorInfo, readDescriptorTables } from '../../procfs/descriptors.ts';
import { isWithin } from '../../../policy/real-path.ts';
import { type Mount } from '../../procfs/mounts.ts';
import type { Measured } from './disk.ts';

/** The other errors, such as another user's FUSE mount refusing this one, are no fault. */
export const BROKEN = ['ENOTCONN', 'ESTALE', 'EIO', 'EHOSTDOWN', 'ETIMEDOUT', 'ECONNABORTED'];

export async function askRemoteMounts(
  context: ProbeContext,
  mounts: readonly Mount[],
): Promise<{ measured: Measured[]; dead: DeadMount[] }> {
  const measured: Measured[] = [];
  const dead: DeadMount[] = [];
  const deadDevices = new Set<string>();
  if (mounts.length === 0) return { measured, dead };
  const answers = await context.askMounts(mounts.map(({ point }) => point)).catch((error: unknown) => {
    context.missed(`network and FUSE mounts were not measured: ${systemReason(error)}`);
  });
  if (!answers) return { measured, dead };

  for (const mount of mounts.toSorted((a, b) => a.point.length - b.point.length)) {
    const { point, source, type, device } = mount;
    const answer = answers.find((each) => each.point === point);
    if (answer && 'space' in answer) measured.push({ mount, space: answer.space });
    else if (answer && !BROKEN.includes(answer.code)) context.missed(`${point}: ${answer.reason}`);
    else if (!deadDevices.has(device) && !dead.some((parent) => isWithin(point, parent.mount))) {
      deadDevices.add(device);
      dead.push({
        mount: point,
        source,
        type,
        error: answer?.reason ?? null,
        server: answer ? undefined : findServer(context, mount),
      });
    }
  }
  return { measured, dead };
}

function findServer(context: ProbeContext, { type, device }: Mount): ProcessRef | undefined {
  if (!type.startsWith('fuse')) return undefined;
  const servers = context
    .shared(readDescriptorTables)
    .flatMap(({ process, targets }) =>
      targets
        .filter(([, target]) => target === '/dev/fuse')
        .map(([descriptor]) => ({ process, ...readDescriptorInfo(context.root, process.pid, descriptor) })),
    );
  const certain = servers.find(({ fuseConnection }) => `0:${fuseConnection ?? ''}` === device);
  // Older kernels do not say which mount a descriptor serves, so a name is given only where there is no choice.
  const only = servers.every(
    ({ process, fuseConnection }) => fuseConnection === undefined && process === servers[0]?.process,
  );
  return certain?.process ?? (only ? servers[0]?.process : undefined);
}
