import type { Explanation } from '@aic/engine/explain/explanation';
import type { Redactor } from '@aic/engine/redact/redactor';
import type { CommandRecord } from '@aic/plugin-sdk';

/** What `aic --json` prints. `record` is null for a plain question. */
export function explainDocument(
  redactor: Redactor,
  record: CommandRecord | undefined,
  explanation: Explanation,
): unknown {
  const { source, ruleId, cause, evidence, fixes, answer } = explanation;
  const command = record?.command && redactor.hideSecrets(record.command);
  return {
    schema_version: 1,
    record: record ? { ...record, command, output_lines: undefined, output_line_numbers: undefined } : null,
    source,
    rule_id: ruleId,
    cause,
    evidence,
    fixes,
    answer,
  };
}
