import type { Grant } from '../policy/verdict.ts';
import { describeGaps, findGaps } from './gaps.ts';
import type { OwnSandbox } from './own-sandbox.ts';
import { planOwnCommand } from './plan-own-command.ts';
import type { Ports } from './plan.ts';
import { seatbeltProfile } from './seatbelt.ts';
import { sandboxSupport, summariseSupport, type SupportSummary } from './support.ts';

export interface SandboxExplanation extends SupportSummary {
  schema_version: 1;
  workspace: string;
  profiles: Grant[];
  writable: string[];
  /** Never changed, although a folder above is writable. */
  protected: string[];
  /** Added to the host, which is readable. */
  readable: string[];
  masked: string[];
  sockets: string[];
  tcp_ports: Ports;
  udp_ports: Ports;
  /** Names only. */
  env: string[];
  /** Where this host enforces less than the plan says. */
  limits: string[];
  seatbelt_profile: string | null;
}

export async function explainSandbox(own: OwnSandbox, argv: readonly string[]): Promise<SandboxExplanation> {
  const support = sandboxSupport(own.context);
  const { plan, env, scanComplete } = await planOwnCommand(own, argv);
  return {
    schema_version: 1,
    ...summariseSupport(support),
    workspace: own.workspace,
    profiles: own.settings.enable,
    writable: plan.writable,
    protected: plan.readOnly.filter((path) => !plan.masked.includes(path)),
    readable: [...new Set([...own.settings.add_dirs_ro, ...plan.readable])],
    masked: plan.masked,
    sockets: plan.sockets,
    tcp_ports: plan.tcp,
    udp_ports: plan.udp,
    env: [...new Set([...Object.keys(env), 'TMPDIR'])].sort(),
    limits: [
      ...(support.mechanism ? describeGaps(findGaps(support, plan)) : []),
      ...(scanComplete ? [] : ['The search for secret names stopped at its bound, so deeper ones are not masked.']),
    ],
    seatbelt_profile: support.mechanism === 'seatbelt' ? seatbeltProfile(plan, undefined, false) : null,
  };
}
