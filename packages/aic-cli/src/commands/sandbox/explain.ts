import { explainSandbox, type SandboxExplanation } from '@aic/engine/sandbox/explain-sandbox';
import { ownSandbox } from '@aic/engine/sandbox/own-sandbox';
import type { Ports } from '@aic/engine/sandbox/plan';
import { PROFILE_SUMMARIES } from '@aic/engine/sandbox/profiles/profiles';
import { CoreCommand } from '../../core-command.ts';
import { sandboxFlags, sandboxRequest } from '../../sandbox/sandbox-flags.ts';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { splitOffCommand } from '@aic/plugin-sdk/terminal/words';

export class SandboxExplain extends CoreCommand<SandboxExplanation> {
  static override summary = 'Show what a sandboxed command may do, and what this host cannot enforce.';
  static override description = 'Give a command to see also what is masked among its operands. It is not run.';
  static override usage = 'sandbox explain [FLAGS] [-- COMMAND [ARGUMENT…]]';
  static override examples = ['aic sandbox explain --enable docker'];
  static override strict = false;
  static override flags = sandboxFlags;

  protected async execute(): Promise<SandboxExplanation> {
    const [own, command] = splitOffCommand(this.argv, sandboxFlags);
    const { flags } = await this.parse(SandboxExplain, own);
    return explainSandbox(await ownSandbox(this.engine, sandboxRequest(flags)), command);
  }

  protected render(sandbox: SandboxExplanation): void {
    const profiles = sandbox.profiles.map((name) => `${name}: ${PROFILE_SUMMARIES[name]}`);
    const sections: [label: string, values: string[]][] = [
      ['Sandbox', [sandbox.available ? sandbox.detail : `none, so nothing below is enforced. ${sandbox.detail}`]],
      ['Workspace', [sandbox.workspace]],
      ['Profiles', ['default: read the host', ...profiles]],
      ['Readable', ['the host, but for /dev and what is masked', ...sandbox.readable]],
      ['Writable', ['a private TMPDIR', ...sandbox.writable]],
      ['Protected', sandbox.protected],
      ['Network', [`TCP: ${describePorts(sandbox.tcp_ports)}; UDP: ${describePorts(sandbox.udp_ports)}`]],
      ['Sockets', sandbox.sockets.length > 0 ? sandbox.sockets : ['none']],
      ['Environment', [sandbox.env.join(' ')]],
      ['Masked', sandbox.masked],
      ['Limits', sandbox.limits],
    ];
    this.print(
      ...formatTable(sections.flatMap(([label, values]) => values.map((value, at) => [at === 0 ? label : '', value]))),
    );
  }
}

function describePorts(ports: Ports): string {
  if (ports === 'any') return 'any port';
  return ports.length === 0 ? 'none' : `port ${ports.join(', ')}`;
}
