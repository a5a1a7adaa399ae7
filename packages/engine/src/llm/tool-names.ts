import { createHash } from 'node:crypto';
import type { ToolDefinition } from './model.ts';

const LEGAL = /^[\w-]{1,64}$/;

/** One illegal tool name or call id fails a whole request. The hash keeps `a.b` apart from `a_b`. */
export function legalName(name: string): string {
  if (LEGAL.test(name)) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return `${name.slice(0, 55).replace(/[^\w-]/g, '_')}_${hash}`;
}

export function originalToolName(name: string, tools: readonly ToolDefinition[] = []): string {
  return tools.find((tool) => legalName(tool.name) === name)?.name ?? name;
}
