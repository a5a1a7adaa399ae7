import type { OpenRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearPaths, pathsElsewhere } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';

const USAGE_ERROR = 4;
const TESTS = { 'tests/test_api.py': 'class TestApi:\n    def test_login(self): pass\n' };

export const unknownTest: OpenRule = {
  id: 'pytest.unknown-test',
  programs: ['pytest', 'python'],
  match(failure) {
    const { command, machine, nearest, record, search } = failure;
    // pytest prints its header and summary around this line, on another stream.
    const [hit] = search(/^ERROR: (?:file or directory )?not found: (.+)/);
    const word =
      hit && command?.args.findLast(({ value }) => value !== '' && hit.first.endsWith(value.replace(/^\.\//, '')));
    if (!word || record.exit_code !== USAGE_ERROR) return undefined;

    const [path = '', ...names] = word.value.split('::');
    if (!machine.stat(path)) {
      const slips = nearPaths(failure, path);
      const near = slips.length > 0 ? slips : pathsElsewhere(machine, path);
      const ids = near.map((other) => [other, ...names].join('::'));
      return {
        cause: `\`${path}\` does not exist.${nearestOrAll(near)}`,
        evidence: [hit],
        fixes: guessFixes(failure, word, ids),
      };
    }

    const defined: string[] = machine.read(path)?.match(/(?<=\bdef )test\w*|(?<=\bclass )\w+/g) ?? [];
    const [unknown, another] = names.filter((name) => !defined.includes(name.replace(/\[.*/, '')));
    if (unknown === undefined || another !== undefined) return undefined;
    const near = nearest(unknown, defined);
    const ids = near.map((meant) => [path, ...names.map((name) => (name === unknown ? meant : name))].join('::'));
    return {
      cause: `${path} has no test \`${unknown}\`.${nearestOrAll(near, defined)}`,
      evidence: [hit],
      fixes: guessFixes(failure, word, ids),
    };
  },
  examples: {
    fires: [
      {
        command: 'pytest tests/test_api.py::TestApi::test_logn',
        output: 'ERROR: not found: /app/tests/test_api.py::TestApi::test_logn',
        exitCode: USAGE_ERROR,
        files: TESTS,
        fix: 'pytest tests/test_api.py::TestApi::test_login',
      },
      {
        command: 'pytest test/test_api.py',
        output: 'ERROR: file or directory not found: test/test_api.py\ncollected 0 items',
        exitCode: USAGE_ERROR,
        files: TESTS,
        fix: 'pytest tests/test_api.py',
      },
    ],
    quiet: [{ exitCode: 1 }],
  },
};

const PLUGIN_OF: [option: RegExp, plugin: string][] = [
  [/^--(?:no-)?cov\b/, 'pytest-cov'],
  [/^(?:-n(?:\d*|auto)$|--numprocesses|--dist\b)/, 'pytest-xdist'],
  [/^--timeout\b/, 'pytest-timeout'],
  [/^--asyncio-mode\b/, 'pytest-asyncio'],
  [/^--reruns\b/, 'pytest-rerunfailures'],
  [/^--html\b/, 'pytest-html'],
];

export const missingPlugin: OpenRule = {
  id: 'pytest.missing-plugin',
  programs: ['pytest', 'python'],
  match({ search }) {
    const [hit] = search(/: error: unrecognized arguments: (\S+)/);
    const plugin = PLUGIN_OF.find(([option]) => option.test(hit?.first ?? ''))?.[1];
    if (!hit || plugin === undefined || search(/^ +inifile: /).length === 0) return undefined;
    return {
      cause: `\`${hit.first}\` is an option of the plugin ${plugin}, which this pytest does not have.`,
      evidence: [hit],
    };
  },
  examples: {
    fires: [
      {
        command: 'pytest --cov=app',
        output: 'pytest: error: unrecognized arguments: --cov=app\n  inifile: None',
        cause: 'pytest-cov',
      },
    ],
    quiet: [{ command: 'python3 a.py --cov', output: 'a.py: error: unrecognized arguments: --cov' }],
  },
};
