import type { ChatCommand } from './chat-command.ts';
import { auditCommand } from './commands/audit.ts';
import { bundleCommand } from './commands/bundle.ts';
import { chatsCommand } from './commands/chats.ts';
import { clearCommand } from './commands/clear.ts';
import { compareCommand } from './commands/compare.ts';
import { configCommand } from './commands/config.ts';
import { diagnoseCommand } from './commands/diagnose.ts';
import { doctorCommand } from './commands/doctor.ts';
import { explainLastCommand } from './commands/explain-last.ts';
import { fixPreviewCommand } from './commands/fix-preview.ts';
import { helpCommand } from './commands/help.ts';
import { incidentCommand } from './commands/incident.ts';
import { lastCommand } from './commands/last.ts';
import { localCommand } from './commands/local.ts';
import { rawCommand } from './commands/raw.ts';
import { timelineCommand } from './commands/timeline.ts';
import { triageCommand } from './commands/triage.ts';
import { usageCommand } from './commands/usage.ts';
import { watchCommand } from './commands/watch.ts';

/** In the order that `/help` lists them. `all` gives the plugins' too. */
export function coreCommands(all: () => readonly ChatCommand[]): ChatCommand[] {
  return [
    helpCommand(all),
    lastCommand,
    rawCommand,
    timelineCommand,
    localCommand,
    diagnoseCommand,
    explainLastCommand,
    incidentCommand,
    bundleCommand,
    triageCommand,
    watchCommand,
    compareCommand,
    fixPreviewCommand,
    doctorCommand,
    configCommand,
    auditCommand,
    usageCommand,
    chatsCommand,
    clearCommand,
  ];
}
