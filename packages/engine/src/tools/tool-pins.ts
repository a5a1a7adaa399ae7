import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { AicError, type ToolDescription } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { isTable } from '../config/toml-keys.ts';
import type { Services } from '../registry/services.ts';
import { withFileLock } from '../store/file-lock.ts';
import { readIfPresent, writePrivateFile } from '../store/private-files.ts';
import { sortedJson } from './sorted-json.ts';

/** Pins the definitions that are new, and returns the names of those that differ from their pins. */
export async function findChangedTools(context: Context, tools: readonly ToolDescription[]): Promise<string[]> {
  const pins = await updatePins(context, (stored) => ({ ...pinsOf(tools), ...stored }));
  return tools.filter((tool) => pins[tool.name] !== hashOf(tool)).map(({ name }) => name);
}

export async function acceptTool(services: Services, tool: ToolDescription): Promise<void> {
  await updatePins(services, (stored) => ({ ...stored, ...pinsOf([tool]) }));
  await services.audit.tryRecord('tool_definition_accepted', { tool: tool.name, hash: hashOf(tool) });
}

type Pins = Record<string, unknown>;

/** Throws for a damaged file: starting afresh would pin whatever the servers now say. */
function updatePins({ paths }: Context, update: (stored: Pins) => Pins): Promise<Pins> {
  const file = join(paths.state, 'tool-pins.json');
  return withFileLock(`${file}.lock`, () => {
    const stored = readPins(file);
    const pins = update(stored);
    if (sortedJson(pins) !== sortedJson(stored)) {
      writePrivateFile(file, `${JSON.stringify({ schema_version: 1, pins }, null, 2)}\n`);
    }
    return pins;
  });
}

function readPins(file: string): Pins {
  const text = readIfPresent(file)?.toString() ?? '{"pins":{}}';
  let cause: unknown;
  try {
    const { pins } = JSON.parse(text) as { pins?: unknown };
    if (isTable(pins)) return pins;
  } catch (error) {
    cause = error;
  }
  throw new AicError('tools.pins-damaged', `${file} is damaged.`, {
    hint: 'Restore it, or delete it to pin every tool as it is now.',
    cause,
  });
}

function pinsOf(tools: readonly ToolDescription[]): Pins {
  return Object.fromEntries(tools.map((tool) => [tool.name, hashOf(tool)]));
}

function hashOf({ name, description, parameters }: ToolDescription): string {
  return createHash('sha256').update(sortedJson({ name, description, parameters })).digest('hex');
}
