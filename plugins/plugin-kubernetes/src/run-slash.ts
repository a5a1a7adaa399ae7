import type { SlashContext } from '@aic/plugin-sdk';
import { Parser } from '@oclif/core';
import { scopeFlags } from './flags.ts';
import { inspect, renderInspection, wrongUsage } from './inspect.ts';

export async function runSlash(line: string, { host, signal }: SlashContext): Promise<string> {
  const words = (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/(["'])(.*?)\1/g, '$2'));
  const { flags } = await Parser.parse(words, { flags: scopeFlags }).catch((error: unknown) => {
    const known = Object.keys(scopeFlags).map((name) => `--${name}`);
    throw wrongUsage((error as Error).message.replace(/\s*See more help.*/s, ''), `It takes ${known.join(' ')}.`);
  });
  return renderInspection(await inspect(host, flags, signal), {}).join('\n');
}
