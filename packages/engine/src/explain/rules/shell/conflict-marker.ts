import type { OpenRule } from '@aic/plugin-sdk';

const OUTPUT = "/app/a.js:2\n<<<<<<< HEAD\n^^\n\nSyntaxError: Unexpected token '<<'";

/** Compilers know a conflict marker when they see one. Node and Python only quote it. */
export const conflictMarker: OpenRule = {
  id: 'shell.conflict-marker',
  match({ evidence: [error], search }) {
    if (!error?.text.startsWith('SyntaxError: ')) return undefined;
    const marker = search(/^ *<{7} \S/).find(({ line }) => line < error.line && line >= error.line - 3);
    const place = search(/^(\S+):(\d+)$|^ +File "(.+)", line (\d+)$/).find(({ line }) => line + 1 === marker?.line);
    return (
      place && {
        cause: `Line ${place.second} of ${place.first} is a conflict marker, left by a merge that was not resolved.`,
        evidence: [marker, error],
      }
    );
  },
  examples: {
    fires: [{ command: 'node a.js', output: OUTPUT, cause: 'Line 2 of /app/a.js' }],
    quiet: [{ output: OUTPUT.replace('<<<<<<< HEAD', 'a = << 1') }],
  },
};
