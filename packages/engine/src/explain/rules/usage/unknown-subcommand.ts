import type { Failure, Hit, PatternRule, RuleAnswer } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { knownVerbs } from './known-verbs.ts';
import { programText, stringsMeant } from './program-text.ts';
import { toolSuggestions } from './suggestions.ts';

/** For a line that names the unknown subcommand as its first group. */
export function explainSubcommand({ first: typed }: Hit, failure: Failure, speaker?: string): RuleAnswer | undefined {
  const { command, nearest } = failure;
  const positionals = command?.verb ? [command.verb, ...command.operands] : [];
  const word = positionals.find(({ value }) => value === typed);
  const program = speaker ?? command?.program;
  if (command && !word && speaker === undefined) return undefined;

  if (word && word === command?.args[0] && typed === command.program)
    return {
      cause: `\`${typed}\` was typed twice.`,
      fixes: [{ command: failure.replace(word, ''), why: 'Type it once.' }],
    };

  const parents = [
    program ?? '',
    ...positionals.slice(0, word ? positionals.indexOf(word) : 0).map(({ value }) => value),
  ];
  const { names, evidence } = toolSuggestions(failure, typed);
  const known = nearest(typed, knownVerbs(parents));
  const listed = known.length > 0 ? nearest(typed, [...names, ...known]) : names;
  const near = listed.length > 0 || speaker !== undefined ? listed : stringsMeant(failure, programText(failure), typed);
  // Of equally near ones, an everyday subcommand is likelier than plumbing.
  const likeliest = near.some((name) => known.includes(name)) ? near.filter((name) => known.includes(name)) : near;
  if (likeliest.length === 0 && speaker === undefined) return undefined;
  return {
    cause: `\`${typed}\` is not ${/^[aeio]/.test(program ?? '') ? 'an' : 'a'} ${program === undefined ? 'known' : parents.join(' ')} command.${nearestOrAll(likeliest)}`,
    evidence,
    fixes: guessFixes(failure, word, likeliest),
  };
}

export const unknownSubcommand: PatternRule = {
  id: 'usage.unknown-subcommand',
  pattern: [
    /^go (?:\w+ )?([\w-]+): unknown command/,
    /unknown (?:\w+ )?command: "?docker (?:\w+ )?([\w-]+)/i,
    /(?:unknown|unrecognized|no such|invalid) (?:sub)?(?:command|operation|action)(?: verb)?:? ['"`‘]?([\w:-]*\w)/i,
    /['"`]([\w:-]+)['"`] is not an? \S+ (?:sub)?command/,
    /^(?:Object|Command) "([\w-]+)" is unknown/,
    /(?:no command named|unexpected token) ['"]([\w-]+)['"]/,
  ],
  explain: (hit, failure) => (hit.text.startsWith('fish: ') ? undefined : explainSubcommand(hit, failure)),
  examples: {
    fires: [
      {
        command: 'cargo biuld -q',
        output: 'error: no such command: `biuld`\n\nhelp: a command with a similar name exists: `build`',
        fix: 'cargo build -q',
      },
      {
        command: 'pip instal x',
        output: 'ERROR: unknown command "instal" - maybe you meant "install"',
        fix: 'pip install x',
      },
      {
        command: 'go mod tdiy',
        output: "go mod tdiy: unknown command\nRun 'go help mod' for usage.",
        fix: 'go mod tidy',
      },
      { command: 'systemctl restrat a', output: 'Unknown command verb restrat.', fix: 'systemctl restart a' },
      {
        command: './t verison',
        output: "Invalid command 'verison'",
        files: { 't*': '\0version\0' },
        fix: './t version',
      },
      { command: 'go go vet', output: 'go go: unknown command', fix: 'go vet' },
    ],
    quiet: [
      { command: 'cargo run' },
      {
        command: 'cargo watch',
        output: 'error: no such command: `watch`\n\nhelp: a command with a similar name exists: `fetch`',
      },
      { output: 'error: no such command: `biuld`\n\nhelp: a command with a similar name exists: `publish`' },
    ],
  },
};
