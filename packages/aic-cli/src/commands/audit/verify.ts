import { describeRemark, verifyLog, type Verification } from '@aic/engine/audit/verify-log';
import { CoreCommand } from '../../core-command.ts';
import { notice } from '../../ui/notices.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';

const EXIT_CODES = { intact: 0, broken: 2, no_key: 3, unreadable: 3 } as const;

export class AuditVerify extends CoreCommand<Verification> {
  static override summary = 'Check that the audit log has not been changed, cut short or deleted.';
  static override description =
    'Exits with 0 if it is intact, 2 if it is broken, and 3 if it or its key cannot be read.';

  protected async execute(): Promise<Verification> {
    await this.parse(AuditVerify);
    const verification = await withProgress('Verifying the audit log', verifyLog(this.engine));
    for (const remark of verification.torn) this.engine.warn(describeRemark(remark));
    return verification;
  }

  protected render({ summary, problems, waiting, hint }: Verification): void {
    this.print(summary, ...problems.map((problem) => `  ${describeRemark(problem)}`));
    if (waiting > 0) this.engine.warn(`${waiting} more waiting in the runtime folder: see \`aic doctor\`.`);
    if (hint !== null) notice(hint);
  }

  protected override toDocument(verification: Verification): unknown {
    return { schema_version: 1, valid: verification.status === 'intact', ...verification };
  }

  protected override exitCodeOf({ status }: Verification): number {
    return EXIT_CODES[status];
  }
}
