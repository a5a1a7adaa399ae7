import type { Host } from '@aic/plugin-sdk';
import { wordsOf } from '@aic/plugin-sdk/terminal/words';
import { Flags } from '@oclif/core';
import { startIncident } from '../../incident/start-incident.ts';
import { findIncident } from '../../store/catalog.ts';
import { folderOf } from '../../store/layout.ts';
import { SEVERITIES } from '../../store/records.ts';
import { describeAdded, describeIncident } from '../../terminal/describe.ts';
import { diagnoseInTerminal } from '../../terminal/diagnose-in-terminal.ts';
import { modelFlags, RcaCommand, type Outcome } from '../../terminal/rca-command.ts';

export class RcaStart extends RcaCommand {
  static override summary = 'Open an incident.';
  static override usage = 'rca start TITLE';
  static override examples = [
    '<%= config.bin %> rca start "API is slow" --symptom "p99 at 4 s" --severity sev2 --diagnose',
  ];
  static override strict = false;
  static override flags = {
    symptom: Flags.string({ description: 'What was noticed.', helpValue: 'TEXT' }),
    severity: Flags.option({ description: 'sev1 is the worst.', options: SEVERITIES })(),
    host: Flags.string({ description: 'The host that it is about, if not this one.', helpValue: 'NAME' }),
    diagnose: Flags.boolean({ description: 'Look at the host, and keep the findings as evidence.' }),
    confidential: Flags.boolean({ description: 'Encrypt all its text, under a key of its own.' }),
    ...modelFlags,
  };

  protected async perform(host: Host): Promise<Outcome> {
    const parsed = await this.parse(RcaStart);
    const { symptom, severity, confidential, diagnose, host: about } = parsed.flags;
    const title = wordsOf(parsed).join(' ');
    const opened = await startIncident(host, {
      title,
      symptom,
      severity,
      confidential,
      host: about,
      source: 'aic rca start',
    });
    const added = diagnose
      ? await diagnoseInTerminal(host, opened, parsed.flags).catch((error: unknown) => {
          host.log.warn(`${opened.id} is open, with no diagnosis. \`aic rca diagnose\` adds one.`);
          throw error;
        })
      : [];
    const meta = findIncident(host, opened.id);
    const lines = [
      ...describeIncident(meta, folderOf(host, meta.id)),
      ...added.flatMap((item) => describeAdded(meta.id, item)),
    ];
    return { document: meta, lines };
  }
}
