import { AicCommand } from '@aic/plugin-sdk/command';
import type { Host } from '@aic/plugin-sdk';
import { Args, Flags } from '@oclif/core';

const WHICH_INCIDENT = "The start of an incident's id, or of the words in it. Default: the last updated.";

export const idArg = {
  id: Args.string({ description: WHICH_INCIDENT, ignoreStdin: true }),
};

export const incidentFlag = {
  incident: Flags.string({ description: WHICH_INCIDENT, helpValue: 'ID' }),
};

export const modelFlags = {
  'no-analyze': Flags.boolean({ description: 'Ask no model, even if one is configured.' }),
  provider: Flags.string({ description: 'The provider to ask, by its name in the config.', helpValue: 'NAME' }),
};

export const evidenceFlag = {
  evidence: Flags.string({
    description: 'The evidence for it, such as E3 or E3,E5.',
    helpValue: 'ID',
    multiple: true,
    multipleNonGreedy: true,
    delimiter: ',',
  }),
};

/** What a command gives: its `--json` document, and its lines for a person. */
export interface Outcome {
  document: unknown;
  lines: string[];
  /** The lines are a document for others, so their aliases are turned back only on a terminal. */
  isForSending?: boolean;
}

export abstract class RcaCommand extends AicCommand<Outcome & { host: Host }> {
  protected abstract perform(host: Host): Promise<Outcome>;

  protected async execute(): Promise<Outcome & { host: Host }> {
    const host = await this.host();
    return { ...(await this.perform(host)), host };
  }

  protected render({ host, lines, isForSending }: Outcome & { host: Host }): void {
    const text = lines.map((line) => `${line}\n`).join('');
    process.stdout.write(isForSending && !process.stdout.isTTY ? text : host.forTerminal(text));
  }

  protected override toDocument({ document }: Outcome): unknown {
    return document;
  }
}
