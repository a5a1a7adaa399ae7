import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { AicError, type Host } from '@aic/plugin-sdk';
import type { Server } from '../servers.ts';

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
}

/** How to start a stdio server. */
export async function launchOf(host: Host, server: Server, command: string): Promise<Launch> {
  // Not the chat's folder unless the user says so: `npx` and `python -m` would run whatever a repository put there.
  const cwd = resolve(host.cwd, expandHome(server.cwd ?? '~'));
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new AicError('mcp.start', `It is to run in ${cwd}, which is not a folder.`, {
      hint: `Set cwd in [mcp.servers.${server.name}].`,
    });
  }
  // Without these two, no script finds its interpreter or its packages.
  const env: Launch['env'] = { PATH: process.env.PATH, HOME: homedir() };
  for (const [name, value] of Object.entries(server.env ?? {})) {
    // A fetched secret is redacted from then on, which a plain value such as "production" must not be.
    env[name] = /^(?:env|keychain):/.test(value) ? await host.secret(value) : value;
  }
  return { command: expandHome(command.trim()), args: (server.args ?? []).map(expandHome), cwd, env };
}

function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, homedir);
}
