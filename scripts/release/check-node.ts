import { spawnSync } from 'node:child_process';
import { TARGET } from '@aic/cli/update/release-layout';
import { AicError } from '@aic/plugin-sdk';
import { satisfies } from 'semver';
import manifest from '../../package.json' with { type: 'json' };

const DESCRIBE = `JSON.stringify({
  version: process.version,
  target: process.platform + '-' + process.arch,
  settings: process.config.variables,
})`;

interface NodeFacts {
  version: string;
  target: string;
  settings: Record<string, unknown>;
}

/** Refuses a Node that would not run aic on another machine of this kind. */
export function checkNode(node: string): void {
  const refuse = (problem: string): never => {
    const hint = `Give bin/node of the official build for ${TARGET}, version ${manifest.engines.node}.`;
    throw new AicError('release.node', `${node} ${problem}.`, { hint, exitCode: 2 });
  };
  const { status, stdout } = spawnSync(node, ['-p', DESCRIBE], { encoding: 'utf8' });
  if (status !== 0 || !stdout.startsWith('{')) refuse('is not a Node that runs here');
  const { version, target, settings } = JSON.parse(stdout) as NodeFacts;
  if (target !== TARGET) refuse(`is for ${target}, and the installed native libraries are for ${TARGET}`);
  if (!satisfies(version, manifest.engines.node)) refuse(`is ${version}`);
  const isShared = Object.entries(settings).some(([name, on]) => name.startsWith('node_shared') && on === true);
  if (isShared) refuse('needs shared libraries of its distribution');
}
