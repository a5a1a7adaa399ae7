import { join } from 'node:path';
import type { Context } from '@aic/engine/config/context';
import { invalidSetting } from '@aic/engine/config/invalid-setting';
import { versionsFolder } from '@aic/engine/config/lasting-path';
import { LOOPBACK } from '@aic/engine/policy/checks/hosts';
import { readIfPresent } from '@aic/engine/store/private-files';

const SET_IT = 'Set it: aic config set update.url https://HOST/PATH';

/** From the environment, else the config, else where `install.sh` got this installation. There is no default. */
export function releaseAddress({ env, config, paths }: Context): string {
  const versions = versionsFolder(paths);
  const installedFrom = versions && readIfPresent(join(versions, 'release-url'))?.toString();
  const address = (env.AIC_RELEASE_URL || config.update?.url || installedFrom)?.trim();
  if (!address) throw invalidSetting('No release server is configured.', SET_IT);
  if (isProtected(address)) return address;
  // The checksum comes the same way as the program, so over plain HTTP it would prove nothing.
  const hint = env.AIC_RELEASE_URL ? 'Correct AIC_RELEASE_URL.' : SET_IT;
  throw invalidSetting('The address of the release server must start with https://.', hint);
}

function isProtected(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname } = new URL(address);
  return protocol === 'https:' || (protocol === 'http:' && LOOPBACK.test(hostname.replace(/^\[|]$/g, '')));
}
