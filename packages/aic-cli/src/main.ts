import { run } from '@oclif/core';
import { loadOclif } from './startup/load-oclif.ts';
import { reportError } from './startup/report-error.ts';
import { route } from './startup/route.ts';

export { HelpPages } from './startup/help-pages.ts';
export { provideHost } from './startup/provide-host.ts';

export async function main(argv = process.argv.slice(2)): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', endQuietlyOnClosedPipe);
  try {
    const config = await loadOclif();
    await run(route(argv, config), config);
  } catch (error) {
    process.exitCode = reportError(error, argv);
  }
}

function endQuietlyOnClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') process.exit();
  process.exit(reportError(error, []));
}
