import { SINCE_ABI } from './linux/landlock-rights.ts';
import { allowsSome, type Plan } from './plan.ts';
import type { Sandbox } from './support.ts';

/** Grants that this kernel cannot hold to what the plan names. */
export interface Gaps {
  anyUnixSocket: boolean;
  anyAbstractSocket: boolean;
  anyTcpPort: boolean;
  anyUdpPort: boolean;
}

const WARNINGS: Record<keyof Gaps, string> = {
  anyUnixSocket: `Below Landlock ABI ${SINCE_ABI.socketPaths}, a socket grant opens all unix sockets, aic's own included.`,
  anyAbstractSocket: `Below Landlock ABI ${SINCE_ABI.scopes} (Linux 6.12), it opens abstract sockets too.`,
  anyTcpPort: `Below Landlock ABI ${SINCE_ABI.tcp} (Linux 6.7), a grant of one TCP port opens all of them.`,
  anyUdpPort: `Below Landlock ABI ${SINCE_ABI.udp}, a grant of one UDP port opens all of them.`,
};

export function findGaps(sandbox: Sandbox, { sockets, tcp, udp }: Plan): Gaps {
  const abi = sandbox.mechanism === 'landlock' ? sandbox.abi : Infinity;
  return {
    anyUnixSocket: sockets.length > 0 && abi < SINCE_ABI.socketPaths,
    anyAbstractSocket: sockets.length > 0 && abi < SINCE_ABI.scopes,
    anyTcpPort: tcp !== 'any' && allowsSome(tcp) && abi < SINCE_ABI.tcp,
    anyUdpPort: udp !== 'any' && allowsSome(udp) && abi < SINCE_ABI.udp,
  };
}

export function describeGaps(gaps: Gaps): string[] {
  return (Object.keys(WARNINGS) as (keyof Gaps)[]).filter((gap) => gaps[gap]).map((gap) => WARNINGS[gap]);
}
