import type { PatternRule } from '@aic/plugin-sdk';

export const curlGlob: PatternRule = {
  id: 'network.curl-glob',
  pattern: /^curl: \(3\) (?:\[globbing\] )?(?:bad range|nested brace|unmatched (?:close )?brac).*(?:URL|column|pos)/,
  explain: (_, { command, replace, sh }) =>
    command?.program === 'curl' && command.args.some(({ value }) => /^(?:https?:|localhost)\S*\?\S*[[{]/.test(value))
      ? {
          cause: 'curl reads the brackets in the address as a range of addresses, unless it is given -g.',
          fixes: [{ command: replace(command.name, sh`${command.name} -g`), why: 'Send them as they are.' }],
        }
      : undefined,
  examples: {
    fires: [
      {
        command: "curl 'http://a/?b[x]=2'",
        output: 'curl: (3) bad range in URL position 13:',
        fix: "curl -g 'http://a/?b[x]=2'",
      },
    ],
    quiet: [{ command: `curl http://a/ '{"b":{}}'`, output: 'curl: (3) nested brace in URL position 6:' }],
  },
};
