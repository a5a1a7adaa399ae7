import type { ServerReport } from './inspect-server.ts';

export interface Problem {
  message: string;
  hint: string;
}

/** What the user should hear about a server, in `aic mcp list` and `aic doctor` alike. */
export function problemsOf({ name, error, tools, unknown_auto_approve: unknown }: ServerReport): Problem[] {
  const problems = error ? [error] : [];
  const changed = tools.filter((tool) => tool.changed).map(({ tool }) => tool);
  if (changed.length > 0) {
    problems.push({
      message: `Changed since pinned: ${changed.join(', ')}.`,
      hint: `Read the new definitions with "aic mcp list ${name}", then run "aic mcp accept ${name}".`,
    });
  }
  if (unknown.length > 0) {
    problems.push({
      message: `auto_approve names no such tool: ${unknown.join(', ')}.`,
      hint: `Write each name in full, as "aic mcp list ${name}" shows it.`,
    });
  }
  return problems;
}

export function countTools({ tools }: ServerReport): string {
  return `${tools.length} ${tools.length === 1 ? 'tool' : 'tools'}`;
}
