import type { PatternRule } from '@aic/plugin-sdk';

/** An address with a query, a package's extras, or a pattern that is for the program itself. */
const MEANT_AS_TEXT = /:\/\/.*\?|^[\w.-]+\[[\w,-]+\]$|^[\w@.-]+:.*\*/;

export const unmatchedPattern: PatternRule = {
  id: 'shell.unmatched-pattern',
  pattern: /^zsh(?::\d+)?: no matches found: (.+)|^fish: No matches for wildcard '(.+?)'/,
  explain({ first: pattern }, { command, replace, sh }) {
    const args = command?.args ?? [];
    const at = args.findIndex(({ value }) => value === pattern);
    const word = args[at];
    const isText = MEANT_AS_TEXT.test(pattern) || /^-i?(?:name|path)$/.test(args[at - 1]?.value ?? '');
    if (!word || !isText || args.some(({ value }) => /^-(?:delete|exec)/.test(value))) return undefined;
    return {
      cause: `The shell read \`${pattern}\` as a pattern for file names, and ran nothing because no file matches. It needs quotes.`,
      fixes: [{ command: /[$`]/.test(pattern) ? undefined : replace(word, sh`${pattern}`), why: 'Quote it.' }],
    };
  },
  examples: {
    fires: [
      { command: 'pip install app[dev]', output: 'zsh: no matches found: app[dev]', fix: "pip install 'app[dev]'" },
    ],
    quiet: [{ command: 'ls *.log', output: 'zsh: no matches found: *.log' }],
  },
};
