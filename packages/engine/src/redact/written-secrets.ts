import type { Config } from '../config/schema.ts';
import { isReference, secretSettings, type SecretSetting } from '../config/secret-settings.ts';
import { secrecyOf } from './finders/secret-names.ts';
import { looksGenerated } from './finders/secret-values.ts';

/** The secrets that are written out in the config itself. */
export function writtenSecrets(config: Config): SecretSetting[] {
  return secretSettings(config).filter(
    (setting) => setting.reference !== '' && !isReference(setting.reference) && !isOrdinary(setting),
  );
}

/** A table of headers or variables holds ordinary values too. */
function isOrdinary({ path, reference }: SecretSetting): boolean {
  const [table = '', name = ''] = path.slice(-2);
  if (!['headers', 'env'].includes(table) || /auth|cookie/i.test(name)) return false;
  return !secrecyOf(name) && !looksGenerated(reference) && !/:\/\/[^\s/@:]*:[^\s/@]+@/.test(reference);
}
