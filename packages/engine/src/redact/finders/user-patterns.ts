import { createRequire } from 'node:module';
import { join } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import type * as Re2 from 're2js';
import type { Context } from '../../config/context.ts';
import { systemReason } from '../../config/system-error.ts';
import type { Finder } from '../span.ts';

/** The patterns of `[redact]`, run line by line in RE2, which takes linear time whatever they are. */
export function userPatternFinder({ config, paths }: Context): Finder {
  const sources = config.redact?.patterns ?? [];
  if (sources.length === 0) return () => undefined;
  // Redacting is synchronous, and most users never need this library.
  const { RE2JS } = createRequire(join(paths.install, 'package.json'))('re2js') as typeof Re2;
  const patterns = sources.map((source, index) => {
    try {
      return RE2JS.compile(source);
    } catch (error) {
      throw new AicError(
        'config.invalid',
        `${paths.configFile}: pattern ${index + 1} of redact.patterns is not valid: ${systemReason(error)}`,
        {
          hint: 'Patterns are in RE2 syntax, which has no lookaround and no backreferences.',
          exitCode: 2,
        },
      );
    }
  });

  return (text, spans) => {
    let offset = 0;
    for (const line of text.split('\n')) {
      for (const pattern of patterns) {
        for (const matcher = pattern.matcher(line); matcher.find();) {
          if (matcher.end() > matcher.start())
            spans.push({ start: offset + matcher.start(), end: offset + matcher.end(), kind: 'custom' });
        }
      }
      offset += line.length + 1;
    }
  };
}
