import type { PatternRule } from '@aic/plugin-sdk';
import { losesData } from '../advice/guesses.ts';
import { argumentFor, findOption, optionValue } from '../advice/words.ts';
import { knownVerbs } from './known-verbs.ts';

export const expandedPattern: PatternRule = {
  id: 'usage.expanded-pattern',
  pattern: /^find: paths must precede expression/,
  explain(_, { command, replace, sh }) {
    const word = optionValue(command, /^-i?(?:name|path)$/);
    if (!word || sh`${word}` !== word.value || !/^[\w.*?/-]*\*[\w.*?/-]*$/.test(word.value)) return undefined;
    const acts = findOption(command, /^-(?:delete|exec|ok)/);
    return {
      cause: `The shell turned \`${word.value}\` into file names before find saw it. It needs quotes.`,
      fixes: [{ command: acts ? undefined : replace(word, sh`${word.value}`), why: 'Quote it.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'find . -name *.txt',
        output: "find: paths must precede expression: `b.txt'",
        fix: "find . -name '*.txt'",
      },
    ],
    quiet: [{ command: "find . -name '*.txt' b.txt" }],
  },
};

export const modeAfterFile: PatternRule = {
  id: 'usage.mode-after-file',
  pattern: /^chmod: invalid (?:file )?mode: ['‘]?(.+?)['’]?$/i,
  explain({ first: path }, { command, machine, replace, sh }) {
    const [file, mode] = [argumentFor(command, path), command?.args.at(-1)];
    if (!file || !mode || !machine.stat(path) || !/^(?:[0-7]{3,4}|[ugoa]*[+=][rwx]+)$/.test(mode.value))
      return undefined;
    const files = { start: file.start, end: command?.args.at(-2)?.end ?? file.end };
    return {
      cause: `chmod took \`${path}\` for the mode, which must come before the files.`,
      fixes: [
        { command: replace({ start: file.start, end: mode.end }, sh`${mode} ${files}`), why: 'Put the mode first.' },
      ],
    };
  },
  examples: {
    fires: [
      { command: 'chmod a.sh +x', output: 'chmod: invalid mode: ‘a.sh’', files: { 'a.sh': '' }, fix: 'chmod +x a.sh' },
    ],
    quiet: [{ command: 'chmod a.sh b.sh' }],
  },
};

export const optionBeforeVerb: PatternRule = {
  id: 'usage.option-before-verb',
  pattern: /^unknown option: (--?[\w-]+)/,
  explain({ first: option }, failure) {
    const { command, nearest, replace, search, sh } = failure;
    const [word, verb] = command?.args ?? [];
    if (command?.program !== 'git' || word?.value !== option || !verb || !knownVerbs(['git']).includes(verb.value))
      return undefined;
    const ownOptions = search(/--[\w-]+/).flatMap(({ text }) => text.match(/--[\w-]+/g) ?? []);
    if (
      nearest(
        option,
        ownOptions.filter((own) => own !== option),
      ).length > 0
    )
      return undefined;
    const swapped = losesData(failure, word, option) ? undefined : sh`${verb} ${word}`;
    return {
      cause: `git itself has no option \`${option}\`. Those of \`git ${verb.value}\` come after \`${verb.value}\`.`,
      fixes: [{ command: replace({ start: word.start, end: verb.end }, swapped), why: 'Put it after the subcommand.' }],
    };
  },
  examples: {
    fires: [{ command: 'git --oneline log', output: 'unknown option: --oneline', fix: 'git log --oneline' }],
    quiet: [{ command: 'git --no-pagre log', output: 'unknown option: --no-pagre\nusage: git [--no-pager]' }],
  },
};

export const spacedExport: PatternRule = {
  id: 'usage.spaced-export',
  pattern: /export: [`']=': not a valid identifier|^zsh\S* bad assignment/,
  explain(_, { command, replace, sh }) {
    const [name, equals, value, more] = command?.args ?? [];
    if (command?.program !== 'export' || !name || equals?.value !== '=' || !value || more) return undefined;
    return {
      cause: 'With spaces around `=`, export takes each word for a name.',
      fixes: [
        {
          command: replace({ start: name.start, end: value.end }, sh`${name}=${value}`),
          why: 'An assignment has no spaces.',
        },
      ],
    };
  },
  examples: {
    fires: [
      { command: 'export A = "b c"', output: "bash: export: `=': not a valid identifier", fix: 'export A="b c"' },
    ],
    quiet: [{ command: 'export A = b c' }],
  },
};

export const dashedPattern: PatternRule = {
  id: 'usage.dashed-pattern',
  pattern: /^e?grep: (?:unrecognized|invalid) option/,
  explain(_, { command, replace, sh }) {
    // Options are not typed in quotes.
    const word = command?.args.find((other) => other.value.startsWith('-') && /^['"]/.test(sh`${other}` ?? ''));
    if (!word || !command?.program.endsWith('grep')) return undefined;
    return {
      cause: `grep took the pattern \`${word.value}\` for an option, because it starts with a dash.`,
      fixes: [{ command: replace(word, sh`-e ${word}`), why: 'Mark it as the pattern.' }],
    };
  },
  examples: {
    fires: [
      { command: 'grep -r "--force" .', output: "grep: unrecognized option '--force'", fix: 'grep -r -e "--force" .' },
    ],
    quiet: [{ command: 'grep --force a .' }],
  },
};
