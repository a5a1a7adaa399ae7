import type { PatternRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { argumentFor, findOption } from '../advice/words.ts';
import { wrongFolder } from '../advice/wrong-folder.ts';
import { knownVerbs } from '../usage/known-verbs.ts';
import { PACKAGE_MANAGERS } from './project.ts';

const STARTERS = ['start', 'dev', 'serve'];
const SCRIPTS = { 'package.json': '{"scripts":{"build":"tsc","dev":"vite"}}' };

export const missingScript: PatternRule = {
  id: 'npm.missing-script',
  programs: PACKAGE_MANAGERS,
  pattern: [
    /^(?:npm (?:ERR!|error)|.{0,2}ERR_PNPM_NO_SCRIPT\S*)\s+[Mm]issing script: "?([^"\s]+)/,
    /(?:^error |ERR_PNPM_\w+\s+|^)Command "(.+?)" not found/,
    /(?:Couldn't find a script named|^error: Script not found|^Unknown command:) "(.+)"/,
  ],
  explain({ first: name, text }, failure) {
    const { command, machine, nearest, replace, sh } = failure;
    const word = argumentFor(command, name);
    // Another package's scripts are not the ones that were read here.
    if (findOption(command, /^(?:-[wF]|--(?:workspaces?|filter))\b|^--(?:prefix|dir|cwd)=/)) return undefined;
    if (!word && failure.search(/^[>$] .*(?:\bcd | -[wFC] | --(?:prefix|workspaces?|filter|dir|cwd)\b)/).length > 0)
      return undefined;
    const scripts = machine.packageScripts();
    const isVerb = word !== undefined && word === command?.verb;
    const run = (script: string): string | undefined => replace(word, sh`run ${script}`);
    if (scripts.includes(name))
      return isVerb
        ? {
            cause: `\`${name}\` is a script of this package, and npm runs one with \`npm run\`.`,
            fixes: [{ command: run(name), why: 'Run the script.' }],
          }
        : undefined;

    const verbs = isVerb ? nearest(name, knownVerbs(['npm'])) : [];
    if (verbs.length > 0 && !STARTERS.includes(name))
      return {
        cause: `\`${name}\` is not a command of ${command?.program ?? ''}.${nearestOrAll(verbs)}`,
        fixes: guessFixes(failure, word, verbs),
      };
    const slips = nearest(name, scripts);
    const near =
      slips.length === 0 && STARTERS.includes(name) ? scripts.filter((script) => STARTERS.includes(script)) : slips;
    if (near.length === 0 && (!word || text.startsWith('Unknown'))) return undefined;
    return {
      cause: `package.json has no script \`${name}\`.${nearestOrAll(near, scripts)}`,
      fixes:
        isVerb && command.program === 'npm'
          ? near.map((script) => ({ command: run(script), why: `Run \`${script}\`.` }))
          : guessFixes(failure, word, near),
    };
  },
  examples: {
    fires: [
      {
        command: 'npm run biuld -- -w1',
        output: 'npm error Missing script: "biuld"',
        files: SCRIPTS,
        fix: 'npm run build -- -w1',
      },
      {
        command: 'npm --prefix a run biuld',
        output: 'npm error Missing script: "biuld"',
        files: { 'a/package.json': SCRIPTS['package.json'] },
        fix: 'npm --prefix a run build',
      },
      { command: 'npm build', output: 'Unknown command: "build"', files: SCRIPTS, fix: 'npm run build' },
      { command: 'npm start', output: 'npm ERR! Missing script: "start"', files: SCRIPTS, fix: 'npm run dev' },
      { command: 'yarn biuld', output: 'error Command "biuld" not found.', files: SCRIPTS, fix: 'yarn build' },
      {
        command: 'npm run lint',
        output: 'npm error Missing script: "lint"',
        files: SCRIPTS,
        cause: '`build` and `dev`',
      },
    ],
    quiet: [
      { command: 'npm run biuld -w api' },
      { command: 'npm run dev', output: '> cd web && npm run serve\nnpm error Missing script: "serve"' },
    ],
  },
};

export const noPackage: PatternRule = {
  id: 'npm.no-package',
  programs: PACKAGE_MANAGERS,
  pattern:
    /^npm (?:ERR!|error) enoent .*package\.json'|ERR_PNPM_NO_(?:IMPORTER_MANIFEST_FOUND|PKG_MANIFEST)|Couldn't find a package\.json file/,
  explain: (_, failure) =>
    failure.command && !failure.machine.findUp('package.json') && !findOption(failure.command, /^--prefix|\//)
      ? wrongFolder(failure, `There is no package.json in ${failure.machine.cwd} or above it.`, 'package.json')
      : undefined,
  examples: {
    fires: [
      {
        command: 'npm test',
        output: "npm error enoent Could not read package.json: Error: ENOENT: open '/a/package.json'",
        files: { 'web/package.json': '{}' },
        fix: 'cd web && npm test',
      },
    ],
    quiet: [{ files: SCRIPTS }],
  },
};
