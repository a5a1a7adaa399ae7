import type { Host } from '@aic/plugin-sdk';
import type { ToolReport } from './inspect-server.ts';

/** A tool for the user to review. Some servers put their connection string, password and all, in a definition. */
export function presentable(host: Host, tool: ToolReport): ToolReport {
  return JSON.parse(JSON.stringify(tool), (_, value: unknown) =>
    typeof value === 'string' ? host.forTerminal(value.split(/\r?\n/).map(visible).join('\n')) : value,
  ) as ToolReport;
}

/** A model reads the characters that a terminal hides or obeys, so they are spelt out. */
export function visible(text: string): string {
  return text.replace(
    /(?!\t)[\p{C}\p{Default_Ignorable_Code_Point}]/gu,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}
