import type { PatternRule } from '@aic/plugin-sdk';
import { asRoot } from '../advice/as-root.ts';
import { argumentFor } from '../advice/words.ts';
import { findVenv, PACKAGE_OF, STANDARD_MODULES } from './environment.ts';

export const externallyManaged: PatternRule = {
  id: 'pip.externally-managed',
  programs: ['pip'],
  pattern: /^error: externally-managed-environment/,
  explain(_, { command, machine, replace, sh }) {
    const cause =
      "This Python is externally managed: it belongs to the system's package manager, so pip installs only into a virtual environment.";
    if (!command || command.elevated) return { cause };
    const venv = findVenv(machine);
    const args = command.args.map(({ value }) => value).filter((value) => value !== '--user');
    if (args.length !== command.args.length || (venv === undefined && machine.stat('.venv'))) return { cause };
    // In `python3 -m pip`, all before pip goes too.
    const whole = { start: command.interpreter?.start ?? command.start, end: command.name.end };
    const pip =
      venv === undefined
        ? sh`${command.interpreter ?? 'python3'} -m venv .venv && .venv/bin/pip`
        : sh`${`${venv}/bin/pip`}`;
    return {
      cause,
      fixes: [
        {
          command: replace(whole, pip),
          why: venv === undefined ? 'Make one here, and install into it.' : `Install into \`${venv}\`.`,
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'pip install a',
        output: 'error: externally-managed-environment',
        fix: 'python3 -m venv .venv && .venv/bin/pip install a',
      },
      {
        command: 'python3 -m pip install a',
        output: 'error: externally-managed-environment',
        files: { 'venv/pyvenv.cfg': '' },
        fix: 'venv/bin/pip install a',
      },
    ],
    quiet: [{ output: 'error: subprocess-exited-with-error' }],
  },
};

export const noDistribution: PatternRule = {
  id: 'pip.no-distribution',
  programs: ['pip'],
  pattern: /^ERROR: Could not find a version that satisfies the requirement (\S+) .*\(from versions: (.*)\)/,
  explain({ first: requirement, second: versions }, { command, machine, replace, search, sh }) {
    const word = argumentFor(command, requirement);
    if (requirement.endsWith('.txt') && machine.stat(requirement))
      return {
        cause: `pip took ${requirement} for a package's name. A file of requirements needs -r.`,
        fixes: [{ command: replace(word, sh`-r ${word}`), why: 'Read it as a file.' }],
      };
    const [unreachable] = search(/Retrying .* after connection broken|Could not fetch URL/);
    if (unreachable)
      return {
        cause: `pip could not connect to the package index, so it saw no version of \`${requirement}\`. The fault is in the network, the proxy or TLS.`,
        evidence: [unreachable],
      };
    const [tooNew] = search(/require a different python version/);
    if (tooNew)
      return {
        cause: `No release that matches \`${requirement}\` supports this version of Python.`,
        evidence: [tooNew],
      };
    if (versions !== 'none')
      return { cause: `No release matches \`${requirement}\`. The newest is ${versions.split(', ').at(-1) ?? ''}.` };
    if (STANDARD_MODULES.includes(requirement))
      return { cause: `\`${requirement}\` is part of Python itself, and needs no installing.` };
    const source = PACKAGE_OF.get(requirement);
    return source === undefined
      ? undefined
      : { cause: `\`${requirement}\` is the module's name. Its package is ${source}.` };
  },
  examples: {
    fires: [
      {
        command: 'pip install r.txt',
        output: 'ERROR: Could not find a version that satisfies the requirement r.txt (from versions: none)',
        files: { 'r.txt': '' },
        fix: 'pip install -r r.txt',
      },
    ],
    quiet: [{ files: {} }],
  },
};

export const noEnsurepip: PatternRule = {
  id: 'python.no-venv-package',
  programs: ['python'],
  pattern: /^ +apt(?:-get)? install (python3(?:\.\d+)?-venv)$/,
  explain: ({ first: name }, failure) => ({
    cause: `This Python cannot make a virtual environment: Debian and Ubuntu ship ensurepip apart, in ${name}.`,
    fixes: failure.machine.which('apt-get')
      ? [{ command: failure.retryAfter(asRoot(failure, failure.sh`apt-get install ${name}`)), why: 'Install it.' }]
      : [],
  }),
  examples: {
    fires: [
      {
        command: 'python3 -m venv v',
        output: 'ensurepip is not available.\n\n    apt install python3.11-venv',
        programs: ['apt-get'],
        machine: { uid: 0 },
        fix: 'apt-get install python3.11-venv && python3 -m venv v',
      },
    ],
    quiet: [{ output: '    apt install evil' }],
  },
};

export const singleEquals: PatternRule = {
  id: 'pip.single-equals',
  programs: ['pip'],
  pattern: /^ERROR: Invalid requirement: '([\w.[\],-]+)=(\d[\w.*]*)'/,
  explain: ({ first: name, second: version }, { command, rename }) => ({
    cause: `pip pins a version with \`==\`, and \`${name}=${version}\` has one \`=\`.`,
    fixes: [{ command: rename(argumentFor(command, `${name}=${version}`), `${name}==${version}`), why: 'Use two.' }],
  }),
  examples: {
    fires: [
      {
        command: 'pip install flask=3.0',
        output: "ERROR: Invalid requirement: 'flask=3.0'",
        fix: "pip install 'flask==3.0'",
      },
    ],
    quiet: [{ output: "ERROR: Invalid requirement: 'flask 3.0'" }],
  },
};
