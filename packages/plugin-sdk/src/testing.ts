import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Finding } from './contract/finding-rule.ts';
import type { Host } from './contract/host.ts';
import type { ProbeStatus } from './contract/probe.ts';

export interface OpenOptions {
  /** The text of `config.toml`. */
  config?: string;
  /** The command lines that the user has allowed the plugin's probes to run. */
  grants?: readonly (readonly string[])[];
}

export interface ProbeOutcome {
  status: ProbeStatus;
  detail: string | null;
  facts: unknown;
  /** What the finding rules make of those facts alone. */
  findings: Finding[];
}

/** A plugin in a real aic, on a scratch home. */
export interface PluginUnderTest {
  readonly host: Host;
  readonly warnings: readonly string[];
  /** What its slash commands printed, notified or put in a badge. */
  readonly shown: readonly string[];
  /** The problems that `aic plugins check` finds, failed examples among them. */
  check(): Promise<string[]>;
  /** `root` is a folder that stands in for `/`. */
  runProbe(id: string, options?: { root?: string }): Promise<ProbeOutcome>;
  /** Through the gate, with nobody there to say yes. `status` is `ok` if the tool ran. */
  callTool(name: string, input?: Record<string, unknown>): Promise<{ status: string; text: string }>;
  runSlash(name: string, args?: string): Promise<string | undefined>;
  /** Removes the scratch home. */
  close(): void;
}

interface Aic {
  openPlugin(root: string, options: OpenOptions): Promise<PluginUnderTest>;
}

/**
 * Loads the built plugin in `folder` into the aic that is installed here: the one that `AIC_BIN` names, else the one in
 * the folder's `.aic-bin`, else the one on PATH. The user's own config, data and plugins are left out.
 */
export async function openPlugin(folder: string | URL, options: OpenOptions = {}): Promise<PluginUnderTest> {
  const root = folder instanceof URL ? fileURLToPath(folder) : folder;
  const cli = join(findInstall(process.env.AIC_BIN || creatorOf(root) || 'aic'), 'dist/cli.cjs');
  return await (createRequire(cli)(cli) as Aic).openPlugin(root, options);
}

function creatorOf(root: string): string | undefined {
  const note = join(root, '.aic-bin');
  return existsSync(note) ? [readFileSync(note, 'utf8').trim()].find((program) => existsSync(program)) : undefined;
}

function findInstall(program: string): string {
  try {
    const listing = execFileSync(program, ['plugins', '--json'], { encoding: 'utf8', stdio: 'pipe' });
    return (JSON.parse(listing) as { install: string }).install;
  } catch (error) {
    throw new Error(`These tests need aic, and "${program} plugins --json" failed. Set AIC_BIN to its path.`, {
      cause: error,
    });
  }
}
