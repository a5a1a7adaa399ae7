import type { OpenRule } from '@aic/plugin-sdk';

const TRACE =
  'Traceback (most recent call last):\n  File "a.py", line 2, in <module>\n    url = os.environ["DB_URL"]\n';

export const missingVariable: OpenRule = {
  id: 'python.missing-variable',
  programs: ['python'],
  match({ evidence: [error], local, machine, search }) {
    const name = /^KeyError: '(\w+)'$/.exec(error?.text ?? '')?.[1];
    if (!error || name === undefined) return undefined;
    const frame = search(/^ +File "(?:<frozen os>|.*\/os\.py)", line \d+, in __getitem__$/).find(
      ({ line }) => line < error.line && line >= error.line - 3,
    );
    if (!frame || search(/^\S/).some(({ line, text }) => line > error.line && !/^g?make\b/.test(text)))
      return undefined;
    const isInFile = local && new RegExp(`^(?:export )?${name}=`, 'm').test(machine.read('.env') ?? '');
    return {
      cause: `The environment variable \`${name}\` is not set.${isInFile ? ' It is in `.env`, which was not loaded.' : ''}`,
      evidence: [error],
    };
  },
  examples: {
    fires: [
      {
        command: 'python3 a.py',
        output: `${TRACE}  File "<frozen os>", line 679, in __getitem__\nKeyError: 'DB_URL'`,
        files: { '.env': 'DB_URL=a\n' },
        cause: '`DB_URL` is not set. It is in `.env`',
      },
    ],
    quiet: [{ output: `${TRACE}  File "cache.py", line 9, in __getitem__\nKeyError: 'DB_URL'` }],
  },
};
