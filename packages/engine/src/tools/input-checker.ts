import type { ToolDescription, ToolInput } from '@aic/plugin-sdk';
import { Ajv, type CodeOptions, type ErrorObject, type ValidateFunction } from 'ajv';
import { RE2JS } from 're2js';
import { systemReason } from '../config/system-error.ts';
import { isTable } from '../config/toml-keys.ts';

/** Checks a call's arguments against its tool's schema. Slow to import. */
export class InputChecker {
  // Schemas come from other people's servers, in any draft and with keywords of their own.
  readonly #ajv = new Ajv({
    strict: false,
    validateSchema: false,
    validateFormats: false,
    addUsedSchema: false,
    logger: false,
    code: {
      regExp: Object.assign(linearPattern.bind(null), { code: 'linearPattern' }) satisfies CodeOptions['regExp'],
    },
  });

  check({ parameters }: ToolDescription, input: unknown): { input: ToolInput } | { problem: string } {
    if (!isTable(input)) return { problem: 'The arguments must be one whole JSON object.' };
    let matches: ValidateFunction;
    try {
      if (parameters.$async) throw new Error('it is asynchronous');
      matches = this.#ajv.compile(parameters);
    } catch (error) {
      return { problem: `The tool's schema cannot be used: ${systemReason(error)}` };
    }
    // Many models write null for an argument that they mean to leave out.
    const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
    const fitting = [input, given].find((candidate) => matches(candidate));
    return fitting ? { input: fitting } : { problem: (matches.errors ?? []).map(describe).join(' ') };
  }
}

/** A pattern that takes backtracking is left for the tool itself to enforce. */
function linearPattern(source: string): { test(text: string): boolean; toString(): string } {
  const toString = (): string => source;
  try {
    const pattern = RE2JS.compile(RE2JS.translateRegExp(source));
    return { test: (text) => pattern.matcher(text).find(), toString };
  } catch {
    return { test: () => true, toString };
  }
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const detail: unknown = params.additionalProperty ?? params.allowedValues;
  const subject = instancePath === '' ? 'The arguments' : instancePath.slice(1);
  return `${subject} ${message ?? 'is not valid'}${detail === undefined ? '' : `: ${JSON.stringify(detail)}`}.`;
}
