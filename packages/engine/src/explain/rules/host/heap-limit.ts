import type { OpenRule } from '@aic/plugin-sdk';

export const heapLimit: OpenRule = {
  id: 'node.heap-limit',
  match({ record, search }) {
    // Fatal by nature, and followed by a native stack that looks like nothing else.
    const [hit] = search(/^FATAL ERROR: .*JavaScript heap out of memory/);
    if (!hit || (record.command !== null && ![133, 134].includes(record.exit_code))) return undefined;
    return {
      cause:
        'Node ran out of memory: the JavaScript heap reached its limit. Either the program leaks, or it needs a higher `--max-old-space-size`, which NODE_OPTIONS can set.',
      evidence: [hit],
    };
  },
  examples: {
    fires: [
      {
        command: 'tsc',
        output: 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory',
        exitCode: 134,
        cause: 'heap',
      },
    ],
    quiet: [{ exitCode: 1 }],
  },
};
