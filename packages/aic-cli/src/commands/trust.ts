import { revokeTrust, trustWorkspace } from '@aic/engine/policy/trust';
import type { WorkspaceSetting } from '@aic/engine/policy/workspace-file';
import { escapeText } from '@aic/engine/tools/approval';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';

type TrustDocument = { schema_version: 1; path: string } & (
  | { trusted: true; sha256: string; loosening: WorkspaceSetting[]; tightening: WorkspaceSetting[]; ignored: string[] }
  | { trusted: false; revoked: boolean }
);

export class Trust extends CoreCommand<TrustDocument> {
  static override summary = "Accept this workspace's .aic.toml as it now reads.";
  static override description =
    'Its rules that tighten policy always apply. Those that loosen it apply from now until the file is changed or moved.';
  static override flags = { revoke: Flags.boolean({ description: 'Stop trusting it.' }) };

  protected async execute(): Promise<TrustDocument> {
    const { flags } = await this.parse(Trust);
    return flags.revoke
      ? { schema_version: 1, trusted: false, ...(await revokeTrust(this.engine)) }
      : { schema_version: 1, trusted: true, ...(await trustWorkspace(this.engine)) };
  }

  protected render(result: TrustDocument): void {
    const path = escapeText(result.path);
    if (!result.trusted) {
      this.print(result.revoked ? `${path} is no longer trusted.` : `${path} was not trusted.`);
      return;
    }
    const settings = (list: WorkspaceSetting[]): string[] =>
      list.flatMap(({ key, values }) => values.map((value) => `${key}: ${value}`));
    this.print(
      `Trusted ${path} (sha256 ${result.sha256.slice(0, 12)}) until it changes. Undo with: aic trust --revoke`,
      ...section('It loosens policy with:', settings(result.loosening)),
      ...section('It tightens policy, trusted or not, with:', settings(result.tightening)),
      ...section('Ignored, because a workspace cannot set them:', result.ignored),
    );
  }
}

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', title, ...lines.map((line) => `  ${escapeText(line)}`)];
}
