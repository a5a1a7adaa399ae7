import type { PatternRule } from '@aic/plugin-sdk';
import { nodeProject, PACKAGE_MANAGERS } from './project.ts';

const PROGRAMS = ['node', 'npx', ...PACKAGE_MANAGERS];

export const moduleKind: PatternRule = {
  id: 'node.module-kind',
  programs: PROGRAMS,
  pattern:
    /^SyntaxError: Cannot use (import) statement outside a module|^ReferenceError: (require|module|exports|__dirname) is not defined in ES module scope/,
  explain: ({ first: word }) => ({
    cause:
      word === 'import'
        ? 'The file uses `import`, but Node loads it as CommonJS. Name it .mjs, or set "type": "module" in package.json.'
        : `The file uses \`${word}\`, which is not defined in an ES module. Write it with \`import\` and \`export\`, or name it .cjs.`,
  }),
  examples: {
    fires: [
      {
        command: 'node a.js',
        output: 'ReferenceError: require is not defined in ES module scope, you can use import instead',
        cause: '.cjs',
      },
    ],
    quiet: [{ output: 'ReferenceError: requier is not defined' }],
  },
};

export const staleAddon: PatternRule = {
  id: 'node.stale-addon',
  programs: PROGRAMS,
  pattern: /^Error: The module '.+\.node'$/,
  explain: (_, { local, machine, retryAfter, search }) => ({
    cause: 'A native addon in node_modules was compiled for another version of Node than the one that is running.',
    evidence: search(/was compiled against|NODE_MODULE_VERSION/),
    fixes:
      local && nodeProject(machine)?.manager === 'npm'
        ? [{ command: retryAfter('npm rebuild'), why: 'Build it for this Node.' }]
        : [],
  }),
  examples: {
    fires: [
      {
        command: 'node a.js',
        output:
          "Error: The module '/a/b.node'\nwas compiled against a different Node.js version using\nNODE_MODULE_VERSION 108.",
        files: { 'package.json': '{}' },
        programs: ['npm'],
        fix: 'npm rebuild && node a.js',
      },
    ],
    quiet: [{ output: 'Error: /a/b.node: invalid ELF header' }],
  },
};
