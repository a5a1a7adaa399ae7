import { dirname } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import { beDaemon } from './daemon/be-daemon.ts';
import { containPlugins } from './startup/contain-plugins.ts';
import { loadOclif } from './startup/load-oclif.ts';
import { reportError } from './startup/report-error.ts';

const USAGE = `Usage: aicd [--version]

Runs aic's supervisor in the foreground, until SIGTERM or Ctrl-C. \`aic daemon start\` runs it in the background.
AIC_LOG=error|warn|info|debug sets how much it logs.`;

async function main([option]: string[]): Promise<void> {
  containPlugins(dirname(__dirname));
  const oclif = await loadOclif();
  if (option === undefined) await beDaemon(oclif);
  else if (option === '--version' || option === '-V') console.log(`aicd ${oclif.version}`);
  else if (option === '--help' || option === '-h') console.log(USAGE);
  else throw new AicError('usage', `aicd does not take ${option}.`, { hint: 'Run `aicd --help`.', exitCode: 2 });
}

main(process.argv.slice(2).filter((word) => word !== '--foreground')).catch(
  (error: unknown) => (process.exitCode = reportError(error, [])),
);
