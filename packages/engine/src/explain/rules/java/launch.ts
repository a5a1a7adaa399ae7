import { basename } from 'node:path';
import type { PatternRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearPaths, pathsElsewhere } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { argumentFor, optionValue } from '../advice/words.ts';

/** A class file's major version is the Java release plus this. */
const CLASS_VERSION_OFFSET = 44;

export const mainClass: PatternRule = {
  id: 'java.main-class',
  programs: ['java'],
  pattern: /^Error: Could not find or load main class (\S+)/,
  explain({ first: name }, failure) {
    const { command, machine, rename, replace, retryAfter, search, sh } = failure;
    const word = command?.verb;
    if (word?.value.replaceAll('/', '.') !== name.replaceAll('/', '.')) return undefined;
    const typed = word.value;
    const cause = `Java could not find the main class \`${typed}\``;
    if (typed.endsWith('.jar') && machine.stat(typed))
      return {
        cause: `${cause}: that is a jar, which needs -jar.`,
        fixes: [{ command: replace(word, sh`-jar ${word}`), why: 'Run the jar.' }],
      };
    if (typed.endsWith('.class') && machine.stat(typed))
      return {
        cause: `${cause}: it takes a class's name, without .class.`,
        fixes: [{ command: rename(word, typed.replace(/^\.\/|\.class$/g, '')), why: 'Name the class.' }],
      };
    if (search(/wrong name: /).length > 0)
      return {
        cause: `${cause}: the class declares a package, so it is run by its full name from the folder above that package.`,
      };

    const classPath = optionValue(command, /^(?:-cp|-classpath|--class-path)$/);
    const file = `${typed.replaceAll('.', '/')}.class`;
    const [found, rival] = classPath ? [] : pathsElsewhere(machine, file);
    if (found !== undefined && rival === undefined) {
      const folder = found.slice(0, -file.length - 1);
      return {
        cause: `${cause}: it is below \`${folder}\`, which is not on the class path.`,
        fixes: [{ command: replace(word, sh`-cp ${folder} ${word}`), why: 'Put that folder on it.' }],
      };
    }
    const source = file.replace(/class$/, 'java');
    if (!classPath && machine.stat(source) && !machine.stat(file))
      return {
        cause: `${cause}: ${source} has not been compiled.`,
        fixes: [{ command: machine.which('javac') && retryAfter(sh`javac ${source}`), why: 'Compile it first.' }],
      };
    const root = `${classPath?.value ?? '.'}/`;
    const inPackages = classPath ? pathsElsewhere(machine, file).filter((path) => path.startsWith(root)) : [];
    const near = [...nearPaths(failure, root + file), ...inPackages]
      .filter((path) => path.endsWith('.class'))
      .map((path) => path.slice(root.length, -'.class'.length).replaceAll('/', '.'));
    return near.length > 0
      ? { cause: `${cause}.${nearestOrAll(near)}`, fixes: guessFixes(failure, word, near) }
      : undefined;
  },
  examples: {
    fires: [
      {
        command: 'java a.Main',
        output: 'Error: Could not find or load main class a.Main',
        files: { 'out/a/Main.class': '' },
        fix: 'java -cp out a.Main',
      },
      {
        command: 'java -cp out App',
        output: 'Error: Could not find or load main class App',
        files: { 'out/com/acme/App.class': '' },
        fix: 'java -cp out com.acme.App',
      },
      {
        command: 'java Main.class',
        output: 'Error: Could not find or load main class Main.class',
        files: { 'Main.class': '' },
        fix: 'java Main',
      },
      {
        command: 'java main',
        output: 'Error: Could not find or load main class main',
        files: { 'Main.class': '' },
        fix: 'java Main',
      },
    ],
    quiet: [{ files: {} }],
  },
};

export const newerClass: PatternRule = {
  id: 'java.newer-class',
  programs: ['java', 'mvn', 'mvnw', 'gradle', 'gradlew'],
  pattern: /UnsupportedClassVersionError: (\S+) has been compiled .*class file version (\d+)\.\d+\).* up to (\d+)/,
  explain: ({ first: name, second, third }) => ({
    cause: `\`${name}\` was compiled for Java ${Number(second) - CLASS_VERSION_OFFSET}, and this runtime is the older version ${Number(third) - CLASS_VERSION_OFFSET}.`,
  }),
  examples: {
    fires: [
      {
        command: 'java A',
        output:
          '\tjava.lang.UnsupportedClassVersionError: A has been compiled by a more recent version (class file version 65.0), this one only recognizes versions up to 61.0',
        cause: 'Java 21',
      },
    ],
    quiet: [{ output: 'java.lang.ClassFormatError: Truncated class file' }],
  },
};

export const sourceName: PatternRule = {
  id: 'java.source-name',
  programs: ['javac'],
  pattern:
    /^error: Class names, '(\S+)', are only accepted if annotation|^(\S+\.java):\d+: error: \w+ (\w+) is public, should be declared in a file named/,
  explain({ first: given, second: type }, { command, machine, rename, replace, sh }) {
    const word = argumentFor(command, given);
    if (type === '')
      return (
        machine.stat(`${given}.java`) && {
          cause: `javac takes a file's name: ${given}.java.`,
          fixes: [{ command: rename(word, `${given}.java`), why: 'Add the ending.' }],
        }
      );
    const wanted = `${given.slice(0, -basename(given).length)}${type}.java`;
    const canMove = command && word && machine.stat(given) && !machine.stat(wanted) && command.assignments.length === 0;
    const [before, after] =
      command && word
        ? [
            { start: command.start, end: word.start },
            { start: word.end, end: command.end },
          ]
        : [];
    return {
      cause: `The public class \`${type}\` must be in a file named ${type}.java, and it is in ${given}.`,
      fixes: canMove
        ? [
            {
              command: replace(command, sh`mv ${given} ${wanted} && ${before}${wanted}${after}`),
              why: 'Rename the file.',
            },
          ]
        : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'javac a.java -g',
        output: 'a.java:1: error: class App is public, should be declared in a file named App.java',
        files: { 'a.java': '' },
        fix: 'mv a.java App.java && javac App.java -g',
      },
    ],
    quiet: [{ output: 'a.java:1: error: cannot find symbol' }],
  },
};
