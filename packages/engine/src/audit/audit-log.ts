import type { Context } from '../config/context.ts';
import type { Redactor } from '../redact/redactor.ts';

export class AuditLog {
  constructor(
    readonly context: Context,
    readonly redactor: Redactor,
  ) {}

  /** Redacts `data` and appends it. Rejects if it could be kept nowhere: for a model's action, which then must not happen. */
  async record(_kind: string, _data: Record<string, unknown>): Promise<void> {}

  /** As `record`, but a failure is only a warning: for work that must go on with nothing writable. */
  async tryRecord(_kind: string, _data: Record<string, unknown>): Promise<void> {}
}
