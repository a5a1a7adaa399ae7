import { readFileSync } from 'node:fs';
import { invalidSetting } from './invalid-setting.ts';
import { NO_WILDCARDS } from './no-wildcards.ts';
import type { ErrorObject, ValidateFunction } from 'ajv';
import { parse } from 'toml';
import { withWholeRuleIds } from './rule-ids.ts';
import { errorCode, systemReason } from './system-error.ts';
import { dottedKey, isTable, lineOfKey, valueAt } from './toml-keys.ts';

const MAX_BYTES = 1024 * 1024;
const TYPE_NAMES: Record<string, string> = {
  string: 'text in quotes',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a table',
};

/** The text of a settings file, without a byte-order mark; undefined if there is no such file. */
export function readTomlText(file: string): string | undefined {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw invalidSetting(`${file} cannot be read: ${systemReason(error)}.`, 'Check its owner and mode.');
  }
  if (bytes.length > MAX_BYTES)
    throw invalidSetting(`${file} is larger than 1 MiB.`, 'Check that it is the right file.');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalidSetting(`${file} is not UTF-8 text.`, 'Save it as UTF-8.');
  }
}

/** Parses and checks a settings file. An error names the file, line and key, and never a value: it may be a secret. */
export function parseToml<T>(file: string, text: string, matches: ValidateFunction<T>): T {
  const data = parseSyntax(file, text);
  if (matches(data)) return data;
  const { path, problem } = describeMismatch(matches, data);
  throw invalidSetting(`${file}, line ${lineOfKey(text, path)}: ${problem}.`, mismatchHint(data, path));
}

/** An unquoted name with a dot makes a table where a value belongs. */
function mismatchHint(data: unknown, path: string[]): string {
  const value = valueAt(data, path);
  const [inner] = isTable(value) ? Object.keys(value) : [];
  if (inner === undefined) return 'Correct that line.';
  return `Correct that line. A name that holds a dot goes in quotes: "${path.at(-1) ?? ''}.${inner}" = …`;
}

export interface Mismatch {
  path: string[];
  problem: string;
}

/** Puts into words why `matches` has just refused `data`. */
export function describeMismatch(matches: ValidateFunction, data: unknown): Mismatch {
  const [error] = matches.errors as [ErrorObject];
  return describeError(error, data, []);
}

/** `table` is the path in `data` of what was checked. */
export function describeError(error: ErrorObject, data: unknown, table: readonly string[]): Mismatch {
  const parts = error.instancePath.split('/').slice(1);
  const path = [...table, ...parts.map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'))];
  const unknownKey = error.params.additionalProperty as string | undefined;
  if (unknownKey !== undefined) path.push(unknownKey);
  return { path, problem: `${dottedKey(path)} ${expectation(error, valueAt(data, path))}` };
}

interface ParseFailure extends Error {
  line?: number;
  /** With `found`, only where the grammar was broken. */
  location?: { start: { line: number; column: number } };
  found?: string | null;
}

export function parseSyntax(file: string, text: string): Record<string, unknown> {
  try {
    return withWholeRuleIds(parse(text) as Record<string, unknown>);
  } catch (error) {
    const failure = error as ParseFailure;
    const number = failure.location?.start.line ?? failure.line ?? 1;
    const source = text.split('\n')[number - 1] ?? '';
    const key = /^\s*([\w.-]+)\s*=/.exec(source)?.[1];
    throw invalidSetting(
      `${file}, line ${number}: ${key ? `the line for ${key} ` : 'this '}is not valid TOML. ${syntaxProblem(failure)}`,
      syntaxHint(source),
    );
  }
}

/** The parser's own message lists every token that its grammar allows, which helps nobody. */
function syntaxProblem({ location, found, message }: ParseFailure): string {
  if (!location) return message;
  if (!found) return 'The file ends before a quote or a bracket is closed.';
  if (found === '\n' || found === '\r') return 'It ends too early: a value, a closing quote or a bracket is missing.';
  return `It goes wrong at column ${location.start.column}.`;
}

function syntaxHint(source: string): string {
  if (/[“”‘’]/.test(source)) return 'Replace the curly quotes with straight ones (").';
  if (/[\u00a0\u2000-\u200b\u3000\ufeff]/.test(source))
    return 'The line holds a non-breaking or invisible space: type it again.';
  if (/=\s*"[^"]*\\/.test(source)) return "Put text that holds backslashes in single quotes: key = 'a\\b'.";
  return 'Correct that line. Text goes in quotes, and each key and table stands once.';
}

function expectation({ keyword, params, message }: ErrorObject, value: unknown): string {
  if (keyword === 'additionalProperties') return 'is not a setting';
  if (keyword === 'enum') return `must be one of ${(params.allowedValues as string[]).join(', ')}`;
  if (params.pattern === NO_WILDCARDS) return 'must name a file or a folder, without wildcards';
  if (keyword !== 'type') return message ?? 'is not valid';
  const found = Array.isArray(value) ? 'array' : typeof value;
  return `must be ${TYPE_NAMES[String(params.type)] ?? String(params.type)}, not ${TYPE_NAMES[found] ?? found}`;
}
