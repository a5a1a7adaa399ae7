import type { PatternRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { argumentFor } from '../advice/words.ts';
import { wrongFolder } from '../advice/wrong-folder.ts';

const programs = ['mvn', 'mvnw', 'gradle', 'gradlew'];

export const unknownTask: PatternRule = {
  id: 'java.unknown-task',
  programs,
  pattern: /Unknown lifecycle (phase) "(.+?)"\.|^(Task) '(.+?)' not found in /,
  explain({ first: kind, second: name, text }, failure) {
    const offered = text.split(/phases are: |Some candidates are: /)[1]?.match(/[\w:-]+/g) ?? [];
    const near = failure.nearest(name, offered);
    return {
      cause: `The build has no ${kind.toLowerCase()} \`${name}\`.${nearestOrAll(near)}`,
      fixes: guessFixes(failure, argumentFor(failure.command, name), near),
    };
  },
  examples: {
    fires: [
      {
        command: 'mvn pakage',
        output: '[ERROR] Unknown lifecycle phase "pakage". Available lifecycle phases are: test, package, verify.',
        fix: 'mvn package',
      },
    ],
    quiet: [{ output: '[ERROR] Failed to execute goal on project a' }],
  },
};

export const noProject: PatternRule = {
  id: 'java.no-project',
  programs,
  pattern: /there is no POM in this directory|does not contain a Gradle build/,
  explain({ text }, failure) {
    const files = text.includes('POM') ? ['pom.xml'] : ['build.gradle', 'build.gradle.kts'];
    return (
      failure.command && wrongFolder(failure, `There is no ${files[0] ?? ''} in ${failure.machine.cwd}.`, ...files)
    );
  },
  examples: {
    fires: [
      {
        command: 'mvn test',
        output: '[ERROR] The goal requires a project but there is no POM in this directory (/a).',
        files: { 'api/pom.xml': '' },
        fix: 'cd api && mvn test',
      },
    ],
    quiet: [{ output: '[FATAL] Non-parseable POM /a/pom.xml' }],
  },
};

export const javaHome: PatternRule = {
  id: 'java.java-home',
  programs,
  pattern: /JAVA_HOME (?:environment variable is not defined correctly|is set to an invalid directory)/,
  explain(_, { command, machine, replace, sh }) {
    const inLine = command?.assignments.find(({ value }) => value.startsWith('JAVA_HOME='));
    const home = inLine?.value.slice('JAVA_HOME='.length) ?? machine.variable('JAVA_HOME');
    if (!command || home === undefined || machine.stat(`${home}/bin/java`)) return undefined;
    const unset = inLine ? replace(inLine, 'JAVA_HOME=') : replace(command.name, sh`env -u JAVA_HOME ${command.name}`);
    return {
      cause: `JAVA_HOME is ${home}, which holds no bin/java.`,
      fixes: [{ command: machine.which('java') && unset, why: 'Use the java that is on PATH.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'mvn test',
        output: 'The JAVA_HOME environment variable is not defined correctly',
        programs: ['java'],
        machine: { variable: () => '/old' },
        fix: 'env -u JAVA_HOME mvn test',
      },
    ],
    quiet: [{ machine: {} }],
  },
};

export const newerRelease: PatternRule = {
  id: 'java.newer-release',
  programs: [...programs, 'javac'],
  pattern: /(?:invalid (?:target|source) release: |release version )([1-9]\d)\b/,
  explain: ({ first: release }) => ({
    cause: `The build asks for Java release ${release}, and the JDK that compiles it is older. Point JAVA_HOME at a newer one, or ask for less.`,
  }),
  examples: {
    fires: [
      { command: 'javac --release 99 A.java', output: 'error: release version 99 not supported', cause: 'release 99' },
    ],
    quiet: [{ output: 'error: release version 5 not supported' }],
  },
};
