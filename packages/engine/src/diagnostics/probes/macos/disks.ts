import type { DiskFacts, Filesystem, ProbeSource } from '@aic/plugin-sdk';
import { groupsOf } from '../../tally.ts';

const DF_LINE = /^(\/dev\/\S+) +\d+ +(\d+) +(\d+) +\d+% +(\d+) +(\d+) +\S+ +(\/.*)$/gm;
const MOUNT_LINE = /^\S+ on (\/.*) \(([^()]*)\)$/gm;

export const macDisks: ProbeSource<DiskFacts> = {
  platform: 'darwin',
  programs: ['df', 'mount'],
  async collect(context) {
    // -l leaves out network mounts, on which df would hang.
    const [df, mount] = await Promise.all([context.run(['df', '-k', '-i', '-l']), context.run(['mount'])]);
    if (/\((?:nfs|smbfs|afpfs|webdav|\w*fuse)\b/.test(mount)) context.missed('network mounts were not measured');
    return { filesystems: parseDisks(df, mount), dead_mounts: [] };
  },
};

function parseDisks(df: string, mount: string): Filesystem[] {
  const optionsAt = new Map(
    [...mount.matchAll(MOUNT_LINE)].map(([, point, options = '']) => [point, options.split(', ')]),
  );
  const volumes = [...df.matchAll(DF_LINE)].map(
    ([, source = '', used, available, iused, ifree, point = '']): Filesystem => {
      const [type = '', ...options] = optionsAt.get(point) ?? [];
      return {
        mount: point,
        source,
        type,
        used_bytes: Number(used) * 1024,
        available_bytes: Number(available) * 1024,
        inodes: type === 'apfs' ? undefined : { used: Number(iused), total: Number(iused) + Number(ifree) },
        read_only: options.includes('read-only') ? 'by-design' : undefined,
      };
    },
  );
  // The volumes of an APFS container share its free space, so the largest writable one speaks for all.
  const container = ({ source, type }: Filesystem): string =>
    type === 'apfs' ? source.replace(/(?:s\d+)+$/, '') : source;
  return groupsOf(volumes, container).map((group) => {
    const [main, ...others] = group.sort(
      (a, b) => Number(!!a.read_only) - Number(!!b.read_only) || b.used_bytes - a.used_bytes,
    );
    const used_bytes = others.reduce((total, volume) => total + volume.used_bytes, main.used_bytes);
    return { ...main, used_bytes, also_at: others.length > 0 ? others.map((volume) => volume.mount) : undefined };
  });
}
