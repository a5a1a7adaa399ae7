import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import type { ServerReport, ToolReport } from './inspect-server.ts';
import { visible } from './presentable.ts';
import { countTools, problemsOf } from './problems.ts';

const SUMMARY_CHARACTERS = 60;

/** With `whole`, each tool's definition in place of its one line. */
export function renderServer(report: ServerReport, whole: boolean): string[] {
  const { bold, dim, yellow } = styleFor(process.stdout);
  const { name, transport, status, protocol, tools } = report;
  const state = status === 'ok' ? `${countTools(report)}, protocol ${protocol ?? 'unknown'}` : status;
  const body = whole
    ? tools.flatMap(renderDefinition)
    : formatTable(tools.map((tool) => [visible(tool.name), approvalOf(tool), summaryOf(tool)]));
  const problems = problemsOf(report).flatMap(({ message, hint }) => [yellow(visible(message)), dim(hint)]);
  return [`${bold(name)} (${transport}): ${state}`, ...[...body, ...problems].map((line) => `  ${line}`)];
}

/** Everything that the model is told of the tool. */
export function renderDefinition(tool: ToolReport): string[] {
  const lines = [...tool.description.trim().split(/\r?\n/), `Takes: ${JSON.stringify(tool.parameters)}`];
  return [`${visible(tool.name)} (${approvalOf(tool)})`, ...lines.map((line) => `  ${visible(line)}`)];
}

function approvalOf({ changed, auto_approve }: ToolReport): string {
  if (changed) return 'changed';
  return auto_approve ? 'auto' : 'asks';
}

function summaryOf({ description }: ToolReport): string {
  const line = visible(description.trim().replace(/\s+/g, ' '));
  return line.length > SUMMARY_CHARACTERS ? `${line.slice(0, SUMMARY_CHARACTERS - 1)}…` : line;
}
