import { AicError, type ConfigSection, type Host } from '@aic/plugin-sdk';

const DEFAULTS = { lookback: '1h', recurrence_window: '30m' };
const DURATION = { anyOf: [{ type: 'string' }, { type: 'integer', minimum: 0 }] };

export const SECTION: ConfigSection = {
  id: 'rca',
  schema: { type: 'object', properties: { lookback: DURATION, recurrence_window: DURATION } },
};

/** A duration of `[rca]`, in milliseconds. */
export async function durationSetting(host: Host, key: keyof typeof DEFAULTS): Promise<number> {
  const value = (await host.settings(SECTION))[key] as string | number | undefined;
  try {
    return host.parseDuration(String(value ?? DEFAULTS[key]));
  } catch (cause) {
    throw new AicError('config.invalid', `rca.${key} in config.toml is not a duration.`, {
      hint: `Write it like "${DEFAULTS[key]}".`,
      exitCode: 2,
      cause,
    });
  }
}
