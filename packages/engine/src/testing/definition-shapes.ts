import type { ContributionKind, EventName } from '@aic/plugin-sdk';
import { isTable } from '../config/toml-keys.ts';

type Field = 'text' | 'function' | 'list' | 'table' | RegExp;
type Shape = Record<string, Field>;

const TOOL: Shape = { name: /^[\w-]{1,64}$/, description: 'text', parameters: 'table' };
const RULE: Shape = { id: /^[a-z][\w-]*\.[\w.-]+$/, examples: 'table' };
const PROBE_SOURCE: Shape[] = [
  { files: 'list', parse: 'function' },
  { argv: 'list', parse: 'function' },
  { collect: 'function' },
];

const EVENTS: Record<EventName, true> = {
  'chat.opened': true,
  'host.observed': true,
  'monitor.changed': true,
  'incident.proposed': true,
  'fault.ended': true,
  'evidence.offered': true,
};

const oneOf = (names: object): RegExp => new RegExp(`^(?:${Object.keys(names).join('|').replaceAll('.', '\\.')})$`);

/** What each kind of definition needs. Where there are several shapes, it needs one of them. */
const SHAPES: Record<ContributionKind, Shape[]> = {
  errorRules: [
    { ...RULE, explain: 'function' },
    { ...RULE, match: 'function' },
  ],
  tools: [
    { ...TOOL, effect: /^(?:read|change)$/, run: 'function' },
    { ...TOOL, command: 'function' },
    { discover: 'function' },
    { sources: 'function' },
  ],
  probes: [{ id: /^[a-z\d_]+$/, summary: 'text', topics: 'list', sources: 'list' }],
  findingRules: [{ ...RULE, needs: 'list', judge: 'function' }],
  factSources: [{ gather: 'function' }],
  doctorChecks: [{ name: 'text', run: 'function' }],
  daemonServices: [{ start: 'function' }],
  slashCommands: [{ name: /^[^\s/]+$/, usage: 'text', summary: 'text', run: 'function' }],
  timelineSources: [{ kinds: 'list', entries: 'function' }],
  subscribers: [{ event: oneOf(EVENTS), handle: 'function' }],
  configSections: [{ schema: 'table' }],
  dataOwners: [{ find: 'function' }],
};

/** What a definition lacks. A plugin written in JavaScript has had no compiler to say so. */
export function shapeProblems(kind: ContributionKind, definition: object): string[] {
  const lacking = lacks(SHAPES[kind], definition);
  if (lacking.length > 0 || kind !== 'probes') return lacking;
  const { sources } = definition as { sources: unknown[] };
  if (sources.length === 0) return ['it has no source'];
  return sources.flatMap((source) => lacks(PROBE_SOURCE, source)).map((problem) => `in a source, ${problem}`);
}

/** Judged by the shape that it comes nearest to. */
function lacks(shapes: Shape[], definition: unknown): string[] {
  const fields = (definition ?? {}) as Record<string, unknown>;
  const misses = shapes.map((shape) => Object.entries(shape).filter(([key, field]) => !fits(fields[key], field)));
  if (misses.some((missed) => missed.length === 0)) return [];
  const present = (index: number): number => Object.keys(shapes[index] ?? {}).filter((key) => key in fields).length;
  const nearest = misses
    .map((missed, index) => ({ missed, present: present(index) }))
    .sort((a, b) => b.present - a.present)[0];
  return (nearest?.missed ?? []).map(([key, field]) =>
    field instanceof RegExp
      ? `${key} must match ${String(field)}`
      : `${key} must be ${field === 'text' ? '' : 'a '}${field}`,
  );
}

function fits(value: unknown, field: Field): boolean {
  if (field instanceof RegExp) return typeof value === 'string' && field.test(value);
  return {
    text: typeof value === 'string',
    function: typeof value === 'function',
    list: Array.isArray(value),
    table: isTable(value),
  }[field];
}
