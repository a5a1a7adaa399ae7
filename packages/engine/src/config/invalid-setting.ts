import { AicError } from '@aic/plugin-sdk';

export function invalidSetting(message: string, hint: string): AicError {
  return new AicError('config.invalid', message, { hint, exitCode: 2 });
}
