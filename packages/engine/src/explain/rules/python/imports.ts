import { basename } from 'node:path';
import type { Failure, PatternRule, RuleAnswer } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { pathsElsewhere } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { optionValue } from '../advice/words.ts';
import {
  findVenv,
  isSystemPython,
  PACKAGE_OF,
  requirementsWith,
  runsInVenv,
  STANDARD_MODULES,
  STANDARD_SUBMODULES,
  venvHas,
} from './environment.ts';

const PROGRAMS = ['python', 'pytest'];
const TRACE = 'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n';

export const missingModule: PatternRule = {
  id: 'python.missing-module',
  programs: PROGRAMS,
  pattern: /^(?:E +)?ModuleNotFoundError: No module named '([\w.]+)'$|^\S+: No module named ([\w.]+)$/,
  explain({ first: name }, failure) {
    const { command, local, machine, nearest } = failure;
    const [module = '', ...inner] = name.split('.');
    if (inner.length > 0) return submodule(failure, name);
    const known = inVenv(failure, module) ?? inProject(failure, module) ?? inRequirements(failure, module);
    if (known || !local) return known;

    const own = machine
      .list('.')
      .filter((file) => file.endsWith('.py'))
      .map((file) => basename(file, '.py'));
    const near = PACKAGE_OF.has(module) ? [] : nearest(module, [...own, ...STANDARD_MODULES]);
    const word = optionValue(command, /^-m$/);
    if (near.length > 0)
      return {
        cause: `Python has no module \`${module}\`.${nearestOrAll(near)}`,
        fixes: word?.value === name ? guessFixes(failure, word, near) : [],
      };
    const [elsewhere] = pathsElsewhere(machine, `${module}.py`);
    if (elsewhere !== undefined && !PACKAGE_OF.has(module))
      return { cause: `Python finds no module \`${module}\` on its import path. There is \`${elsewhere}\`.` };
    const source = PACKAGE_OF.get(module);
    // No fix installs it: a name from an error message may be anyone's package.
    return {
      cause: `The module \`${module}\` is not installed for this Python.${source === undefined ? '' : ` It comes from the package ${source}.`}`,
    };
  },
  examples: {
    fires: [
      {
        command: 'python3 a.py',
        output: `${TRACE}ModuleNotFoundError: No module named 'yaml'`,
        files: { '.venv/pyvenv.cfg': '', '.venv/bin/python*': '', '.venv/lib/python3.11/site-packages/yaml/': '' },
        fix: '.venv/bin/python a.py',
      },
      {
        command: 'python3 a.py',
        output: "ModuleNotFoundError: No module named 'yaml'",
        files: { 'requirements.txt': 'pyyaml==6\n' },
        fix: 'python3 -m pip install -r requirements.txt && python3 a.py',
      },
      {
        command: 'pytest',
        output: "E   ModuleNotFoundError: No module named 'app'",
        files: { 'src/app/main.py': '' },
        fix: 'PYTHONPATH=src pytest',
      },
      {
        command: 'python3 b/a.py',
        output: "ModuleNotFoundError: No module named 'redis'",
        files: { 'redis/redis.conf': '' },
        cause: 'not installed',
      },
      { command: 'python3 a.py', output: "ModuleNotFoundError: No module named 'cv2'", cause: 'opencv-python' },
    ],
    quiet: [{ output: "ModuleNotFoundError: No module named 'yaml'\nusing JSON instead\nKeyError: 'port'" }],
  },
};

/** For `app.sever`, where the package `app` was found. */
function submodule(failure: Failure, name: string): RuleAnswer | undefined {
  const { command, local, machine, nearest } = failure;
  const parent = name.slice(0, name.lastIndexOf('.'));
  const own = machine.list(parent.replaceAll('.', '/')).map((file) => basename(file, '.py'));
  const siblings = [...own, ...(STANDARD_SUBMODULES.get(parent) ?? [])];
  const typed = name.slice(parent.length + 1);
  const near = local && !siblings.includes(typed) ? nearest(typed, siblings).map((last) => `${parent}.${last}`) : [];
  if (near.length === 0) return undefined;
  const word = optionValue(command, /^-m$/);
  return {
    cause: `Python has no module \`${name}\`.${nearestOrAll(near)}`,
    fixes: word?.value === name ? guessFixes(failure, word, near) : [],
  };
}

function inVenv(failure: Failure, module: string): RuleAnswer | undefined {
  const { command, machine, replace, sh } = failure;
  const venv = findVenv(machine);
  if (venv === undefined || runsInVenv(failure, venv) || !venvHas(machine, venv, module)) return undefined;
  const program = `${venv}/bin/${command?.program ?? ''}`;
  return {
    cause: `The module \`${module}\` is installed in the virtual environment \`${venv}\`, which is not active.`,
    fixes: [
      {
        command: machine.stat(program) ? replace(command?.name, sh`${program}`) : undefined,
        why: "Use the environment's own Python.",
      },
    ],
  };
}

function inProject({ command, machine, replace, sh }: Failure, module: string): RuleAnswer | undefined {
  const folder = ['.', 'src', 'lib'].find(
    (root) =>
      machine.list(`${root}/${module}`).some((name) => name.endsWith('.py')) || machine.stat(`${root}/${module}.py`),
  );
  if (folder === undefined) return undefined;
  const isSet =
    machine.variable('PYTHONPATH') !== undefined ||
    command?.assignments.some(({ value }) => value.startsWith('PYTHONPATH='));
  return {
    cause: `The module \`${module}\` is in ${folder === '.' ? 'the working folder' : `\`${folder}\``}, which is not on Python's import path.`,
    fixes: [
      {
        command: isSet ? undefined : replace(command?.name, sh`PYTHONPATH=${folder} ${command?.name}`),
        why: 'Put that folder on the path.',
      },
    ],
  };
}

function inRequirements(failure: Failure, module: string): RuleAnswer | undefined {
  const { command, machine, replace, retryAfter, sh } = failure;
  const file = requirementsWith(machine, module);
  if (file === undefined) return undefined;
  const venv = findVenv(machine);
  const python = command?.program === 'python' ? command.name : undefined;
  const isManaged = venv === undefined && !machine.stat('.venv') && isSystemPython(failure);
  const own = venv === undefined || runsInVenv(failure, venv) ? undefined : `${venv}/bin/python`;
  let install = retryAfter(sh`${python} -m pip install -r ${file}`);
  if (own !== undefined) install = replace(python, sh`${own} -m pip install -r ${file} && ${own}`);
  else if (isManaged)
    install = replace(python, sh`${python} -m venv .venv && .venv/bin/pip install -r ${file} && .venv/bin/python`);
  return {
    cause: `The module \`${module}\` is listed in ${file}, but is not installed.`,
    fixes: [{ command: install, why: "Install the project's requirements." }],
  };
}

export const runAsModule: PatternRule = {
  id: 'python.run-as-module',
  programs: ['python'],
  pattern:
    /^ImportError: attempted relative import with no known parent package|Try using '(.+)' instead of '.+\.py' as the module name/,
  explain({ first }, { command, machine, rename, replace, sh }) {
    const script = command?.verb;
    if (!script?.value.endsWith('.py') || !machine.stat(script.value)) return undefined;
    const module = script.value.replace(/^\.\/|\.py$/g, '').replaceAll('/', '.');
    if (!/^\w+(?:\.\w+)*$/.test(module)) return undefined;
    if (first !== '')
      return {
        cause: "`-m` takes a module's name, without .py.",
        fixes: [{ command: rename(script, module), why: 'Name the module.' }],
      };
    return {
      cause: `${script.value} uses a relative import, which works only when it is run as a module of its package.`,
      fixes: [
        { command: module.includes('.') ? replace(script, sh`-m ${module}`) : undefined, why: 'Run it with -m.' },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'python3 app/a.py x',
        output: `${TRACE}ImportError: attempted relative import with no known parent package`,
        files: { 'app/a.py': '' },
        fix: 'python3 -m app.a x',
      },
    ],
    quiet: [{ files: {} }],
  },
};

export const shadowedModule: PatternRule = {
  id: 'python.shadowed-module',
  programs: PROGRAMS,
  pattern:
    /^(?:AttributeError: (?:partially initialized )?|ImportError: cannot import name '\w+' from (?:partially initialized )?)(?:module )?'(\w+)'/,
  explain({ first: module }, { machine }) {
    const source = machine.read(`${module}.py`);
    if (source === undefined) return undefined;
    const isStandard = STANDARD_MODULES.includes(module);
    if (!isStandard && !new RegExp(`^(?:import|from) ${module}(?:\\s|$)`, 'm').test(source)) return undefined;
    const shadowed = isStandard ? "Python's own module" : 'the module that it imports,';
    return { cause: `The file ${module}.py in the working folder shadows ${shadowed} \`${module}\`. Rename the file.` };
  },
  examples: {
    fires: [
      {
        command: 'python3 a.py',
        output: "AttributeError: module 'random' has no attribute 'randint'",
        files: { 'random.py': '' },
        cause: 'shadows',
      },
      {
        command: 'python3 requests.py',
        output: "AttributeError: partially initialized module 'requests' has no attribute 'get'",
        files: { 'requests.py': 'import requests\n' },
        cause: 'shadows',
      },
    ],
    quiet: [{ files: {} }],
  },
};
