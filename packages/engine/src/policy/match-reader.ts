import { Call } from './call.ts';
import { COMMON_KINDS } from './checks/kinds.ts';
import { readsContent } from './checks/reads.ts';
import { optionTable, readArguments, type Misfit } from './options.ts';
import { outcomeOf, ruleIdOf, type Outcome } from './outcome.ts';
import { words, type Objection, type Program, type Reader } from './rule.ts';
import type { Invocation } from './invocation.ts';
import type { VerbMatch } from './verbs.ts';
import { strictest } from './verdict.ts';

/** Holds a call against one read-only form. If every word has a place in it, the checks of those words decide. */
export function matchReader(
  program: Program,
  reader: Reader,
  found: VerbMatch,
  { name, argv, scope, piped }: Invocation,
): Outcome | Misfit | undefined {
  const call = new Call(scope, argv.slice(1), piped);
  const rest = call.args.slice(found.next);
  const parsed = readArguments(
    rest,
    optionTable(program.style, program.options, reader.flags),
    reader.style ?? program.style,
  );
  if ('misfit' in parsed) return parsed;

  const options = [...found.options, ...parsed.options];
  for (const option of options)
    call.options.set(option.name, [...call.values(option.name), ...option.values.map(({ text }) => text)]);
  const given = (flags: string): boolean => call.has(...optionTable(program.style, flags).keys());
  if (reader.needs && !given(reader.needs)) return undefined;
  const operands = assignKinds(parsed.operands, words(reader.operands));
  if ('misfit' in operands) return operands;
  call.operands = parsed.operands;

  const objections: (Objection | undefined)[] = [];
  const judge = (values: { text: string; kind: string }[]): Misfit | undefined => {
    for (const { text, kind } of values) {
      const check = program.kinds?.[kind] ?? COMMON_KINDS[kind];
      if (typeof check === 'function') objections.push(check(text, call));
      else if (!check?.test(text)) return { misfit: `"${text}" is not a listed read-only value` };
    }
    return undefined;
  };
  const optionMisfit = judge(options.flatMap(({ values }) => values));
  call.recursive = reader.recursive === true || (reader.recursive !== undefined && given(reader.recursive));
  const misfit = optionMisfit ?? judge(operands);
  if (misfit) return misfit;
  // With no file named, `grep -r` searches the working folder, and so does `rg` unless it has input.
  if (call.recursive && !operands.some(({ kind }) => kind === 'file') && !(piped && reader.recursive === true)) {
    objections.push(readsContent('.', call));
  }
  objections.push(reader.check?.(call));

  const ruleId = ruleIdOf(name, found.verbs);
  const reason = `${[name, ...found.verbs].join(' ')} ${program.does ?? 'only reads'}.`;
  const judgement = strictest(
    { tier: 'safe', reason, ruleId },
    ...objections.filter((objection) => objection !== undefined).map((objection) => ({ ...objection, ruleId })),
  );
  return outcomeOf(judgement, reader.start?.(argv.slice(0, found.next + 1), rest, call) ?? argv, {
    env: { ...program.env },
    reads: call.reads,
    grants: reader.grants ?? program.grants ?? [],
    unconfined: objections.some((objection) => objection?.unconfined),
    opaque: judgement.tier === 'unknown',
  });
}

function assignKinds(operands: string[], kinds: string[]): { text: string; kind: string }[] | Misfit {
  const repeated = /[*+]$/.test(kinds.at(-1) ?? '') ? kinds.at(-1) : undefined;
  const extra = operands[kinds.length];
  if (extra !== undefined && !repeated) return { misfit: `"${extra}" is not a listed read-only verb or operand` };
  if (operands.length < kinds.filter((kind) => !/[*?]$/.test(kind)).length) return { misfit: 'an operand is missing' };
  return operands.map((text, index) => ({ text, kind: (kinds[index] ?? repeated ?? '').replace(/[*+?]$/, '') }));
}
