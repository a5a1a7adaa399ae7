// Runs @oclif/plugin-update once. Listed among aic's own plugins, it would cost every start some time, and update unasked.
import { dirname } from 'node:path';
import { Config, settings } from '@oclif/core';

const PLUGIN = '@oclif/plugin-update';

export interface DownloadRequest {
  address: string;
  version: string;
  /** Below the address. */
  tarball: string;
}

async function download({ address, version, tarball }: DownloadRequest): Promise<void> {
  settings.enableAutoTranspile = false;
  const s3 = { host: address, templates: { target: { versioned: tarball }, vanilla: {} } };
  // The name `aic` on npm is someone else's.
  const oclif = { bin: 'aic', plugins: [PLUGIN], update: { s3, disableNpmLookup: true } };
  const pjson = { name: 'aic', version: '0.0.0', oclif, dependencies: { [PLUGIN]: '*' } };
  const config = await Config.load({ root: dirname(__dirname), pjson, userPlugins: false, devPlugins: false });
  await config.runCommand('update', ['--force', '--version', version]);
}

// Nothing is left to wait for the result.
process.once('disconnect', () => process.exit(1));
process.once('message', (request: DownloadRequest) => {
  download(request).then(
    () => process.exit(0),
    (error: unknown) => process.send?.((error as Error).message, () => process.exit(1)),
  );
});
