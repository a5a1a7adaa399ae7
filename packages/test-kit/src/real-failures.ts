import { join } from 'node:path';
import { checkout } from './scratch-home.ts';

export interface RealFailure {
  tool: string;
  files: Record<string, string>;
  argv: [string, ...string[]];
  /** The line that tells the cause. */
  says: RegExp;
}

const UNDECLARED = 'int main(void) {\n  int unused;\n  return total;\n}\n';

/** Small projects on which everyday tools really fail. */
export const REAL_FAILURES: RealFailure[] = [
  { tool: 'git', files: {}, argv: ['git', 'brnch'], says: /'brnch' is not a git command/ },
  {
    tool: 'npm',
    files: { 'package.json': '{"scripts":{"build":"true"}}' },
    argv: ['npm', '--offline', '--no-update-notifier', 'run', 'biuld'],
    says: /Missing script: "biuld"/,
  },
  {
    tool: 'tsc',
    files: { 'a.ts': "const port: number = 'eighty';\n" },
    argv: [join(checkout, 'node_modules/.bin/tsc'), '--noEmit', '--lib', 'es5', 'a.ts'],
    says: /error TS2322/,
  },
  {
    tool: 'gcc',
    files: { 'main.c': UNDECLARED },
    argv: ['gcc', '-Wall', '-c', 'main.c'],
    says: /error: .total. undeclared/,
  },
  {
    tool: 'python3',
    files: { 'app.py': "def port(settings):\n    return settings['port']\n\nport({})\n" },
    argv: ['python3', 'app.py'],
    says: /KeyError: 'port'/,
  },
  {
    tool: 'make',
    files: { 'main.c': UNDECLARED, Makefile: 'app: main.c\n\tgcc -Werror=format -o app main.c\n' },
    argv: ['make'],
    says: /error: .total. undeclared/,
  },
];
