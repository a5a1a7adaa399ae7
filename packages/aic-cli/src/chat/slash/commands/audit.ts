import { searchLog } from '@aic/engine/audit/search-log';
import { entryLine } from '../../../audit/entry-line.ts';
import { parseCount } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';

const DEFAULT_ENTRIES = 20;

export const auditCommand: ChatCommand = {
  name: 'audit',
  usage: '[N]',
  summary: 'Show the newest entries of the audit log',
  async run(typed, { services }) {
    const newest = parseCount(auditCommand, typed) ?? DEFAULT_ENTRIES;
    const lines: string[] = [];
    for await (const stored of searchLog(services, { newest })) lines.push(entryLine(stored));
    return lines.length > 0 ? lines : ['The audit log is empty.'];
  },
};
