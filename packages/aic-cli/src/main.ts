import { dirname } from 'node:path';
import type { OpenOptions, PluginUnderTest } from '@aic/plugin-sdk/testing';
import { run } from '@oclif/core';
import { loadOclif } from './startup/load-oclif.ts';
import { reportError } from './startup/report-error.ts';
import { route } from './startup/route.ts';
import { survivePluginErrors } from './startup/stray-errors.ts';

export { HelpPages } from './startup/help-pages.ts';
export { provideHost } from './startup/provide-host.ts';

export async function main(argv = process.argv.slice(2)): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', endQuietlyOnClosedPipe);
  try {
    // These must work whatever a plugin does when it is loaded, since they are how it is removed.
    const withUserPlugins = !/^(?:plugins(?::|$)|_inspect-plugin$)/.test(argv[0] ?? '');
    if (withUserPlugins) survivePluginErrors(dirname(__dirname));
    const config = await loadOclif({ withUserPlugins });
    await run(route(argv, config), config);
  } catch (error) {
    process.exitCode = reportError(error, argv);
  }
}

/** For `@aic/plugin-sdk/testing`, which runs in a plugin's own tests. */
export async function openPlugin(root: string, options: OpenOptions): Promise<PluginUnderTest> {
  return (await import('./plugins/check/open-plugin.ts')).openPlugin(root, options);
}

function endQuietlyOnClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') process.exit();
  process.exit(reportError(error, []));
}
