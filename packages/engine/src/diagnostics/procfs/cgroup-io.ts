import type { CgroupPlace } from './cgroups.ts';
import { rows, tryText } from './read.ts';

/** Each kind of limit by its cgroup v2 name, with its counter there, and its two files under v1. */
const KINDS = {
  rbps: { counter: 'rbytes', limitFile: 'read_bps_device', counterFile: 'io_service_bytes' },
  wbps: { counter: 'wbytes', limitFile: 'write_bps_device', counterFile: 'io_service_bytes' },
  riops: { counter: 'rios', limitFile: 'read_iops_device', counterFile: 'io_serviced' },
  wiops: { counter: 'wios', limitFile: 'write_iops_device', counterFile: 'io_serviced' },
} as const;

export interface IoLimit {
  /** `major:minor` */
  device: string;
  kind: keyof typeof KINDS;
  perSec: number;
}

export function readIoLimits(root: string, { folder, version, controllers }: CgroupPlace): IoLimit[] {
  if (!controllers.includes(version === 2 ? 'io' : 'blkio')) return [];
  const table = (file: string): string[][] => rows(tryText(root, `${folder}/${file}`) ?? '');
  const unified = version === 2 ? table('io.max') : undefined;
  return (Object.keys(KINDS) as IoLimit['kind'][])
    .flatMap((kind) =>
      (unified ?? table(`blkio.throttle.${KINDS[kind].limitFile}`)).map(([device = '', ...values]) => ({
        device,
        kind,
        perSec: unified ? valueOf(values, kind) : Number(values[0]),
      })),
    )
    .filter(({ perSec }) => perSec > 0);
}

/** The bytes or requests that have counted against a limit, ever. */
export function readIoCount(root: string, { folder, version }: CgroupPlace, { device, kind }: IoLimit): number {
  const { counter, counterFile } = KINDS[kind];
  const file = version === 2 ? 'io.stat' : `blkio.throttle.${counterFile}_recursive`;
  const lines = rows(tryText(root, `${folder}/${file}`) ?? '').filter(([first]) => first === device);
  if (version === 2) return valueOf(lines.flat(), counter) || 0;
  return Number(lines.find(([, direction]) => direction === (kind.startsWith('r') ? 'Read' : 'Write'))?.[2] ?? 0);
}

function valueOf(pairs: readonly string[], name: string): number {
  return Number(pairs.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1));
}
