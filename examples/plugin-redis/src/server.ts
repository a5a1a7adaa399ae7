/** One Redis server, as the probe found it. */
export interface Server {
  address: string;
  used_bytes: number;
  /** 0 is no limit. */
  max_bytes: number;
  policy: string;
  evicted_keys: number;
  clients: number;
  last_save_failed: boolean;
}

export function serverOf(address: string, info: Partial<Record<string, string>>): Server {
  return {
    address,
    // What Redis itself compares with maxmemory.
    used_bytes: Number(info.used_memory) - Number(info.mem_not_counted_for_evict ?? 0),
    max_bytes: Number(info.maxmemory ?? 0),
    policy: info.maxmemory_policy ?? 'noeviction',
    evicted_keys: Number(info.evicted_keys ?? 0),
    clients: Number(info.connected_clients),
    last_save_failed: info.rdb_last_bgsave_status === 'err',
  };
}

export function mebibytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

export function describeServer({ address, used_bytes, max_bytes, policy, clients }: Server): string {
  const limit = max_bytes > 0 ? `of ${mebibytes(max_bytes)} (${policy})` : 'with no limit';
  return `${address}: ${mebibytes(used_bytes)} ${limit}, clients: ${clients}`;
}
