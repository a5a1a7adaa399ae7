import { dirname } from 'node:path';
import { systemReason } from '@aic/engine/config/system-error';
import { AicError } from '@aic/plugin-sdk';
import type { OpenOptions, PluginUnderTest } from '@aic/plugin-sdk/testing';
import { run } from '@oclif/core';
import { commandFirst } from './command-first.ts';
import { containPlugins } from './startup/contain-plugins.ts';
import { leaveSoon } from './startup/leave-soon.ts';
import { loadOclif } from './startup/load-oclif.ts';
import { reportError } from './startup/report-error.ts';
import { route } from './startup/route.ts';

export { HelpPages } from './startup/help-pages.ts';
export { provideHost } from './startup/provide-host.ts';

export async function main(argv = process.argv.slice(2)): Promise<void> {
  // Ahead of oclif's own listener, which throws whatever is not a closed pipe, such as a full disk.
  for (const stream of [process.stdout, process.stderr]) stream.prependListener('error', endOnWriteError);
  let inCharge: string | undefined;
  try {
    // These must work whatever a plugin does when it is loaded, since they are how it is removed.
    const withUserPlugins = !/^(?:plugins(?::|$)|_inspect-plugin$)/.test(argv[0] ?? '');
    if (withUserPlugins) containPlugins(dirname(__dirname), (plugin) => plugin === inCharge);
    const config = await loadOclif({ withUserPlugins });
    const routed = route(commandFirst(argv, config), config);
    inCharge = config.findCommand(routed[0] ?? '')?.pluginName;
    await run(routed, config);
  } catch (error) {
    process.exitCode = reportError(error, argv);
  }
  // A probe or a check may have left a connection or a timer behind.
  leaveSoon();
}

/** For `@aic/plugin-sdk/testing`, which runs in a plugin's own tests. */
export async function openPlugin(root: string, options: OpenOptions): Promise<PluginUnderTest> {
  return (await import('./plugins/check/open-plugin.ts')).openPlugin(root, options);
}

function endOnWriteError(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') process.exit();
  const message = `The output cannot be written: ${systemReason(error)}.`;
  const hint = 'Send it to the terminal, or to a disk that has room.';
  process.exit(reportError(new AicError('output.unwritable', message, { hint, cause: error }), []));
}
