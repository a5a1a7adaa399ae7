import type { PatternRule } from '@aic/plugin-sdk';
import { nearPaths, pathsElsewhere } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { argumentFor, findOption } from '../advice/words.ts';
import { wrongFolder } from '../advice/wrong-folder.ts';

const programs = ['docker', 'docker-compose'];

export const containerName: PatternRule = {
  id: 'docker.container-name',
  programs,
  pattern:
    /Error response from daemon: (?:Conflict\. The container name "\/?([\w.-]+)" is already in use|No such container: ([\w.-]+))/,
  explain: ({ first: name, text }, { command, sh }) => ({
    cause: text.includes('Conflict')
      ? `A container named \`${name}\` already exists, running or stopped. Start that one, remove it, or choose another name.`
      : `There is no container named \`${name}\`.`,
    fixes: command
      ? [
          {
            command: text.includes('Conflict') ? sh`docker ps -a --filter name=${name}` : 'docker ps -a',
            why: 'See what there is.',
          },
        ]
      : [],
  }),
  examples: {
    fires: [
      {
        command: 'docker run --name db a',
        output:
          'docker: Error response from daemon: Conflict. The container name "/db" is already in use by container "1a".',
        fix: 'docker ps -a --filter name=db',
      },
    ],
    quiet: [{ output: 'Error response from daemon: conflict: unable to delete 1a (must be forced)' }],
  },
};

export const imageUnavailable: PatternRule = {
  id: 'docker.image-unavailable',
  programs,
  pattern: /(pull access denied) for ([^\s,]+)|(manifest) for (\S+) not found|(toomanyrequests): You have reached/,
  explain({ first: kind, second: image }) {
    if (kind === 'toomanyrequests')
      return { cause: "The registry's pull rate limit was reached. Logging in with `docker login` raises it." };
    return {
      cause:
        kind === 'manifest'
          ? `The registry has no such tag: \`${image}\` was not found.`
          : `The image \`${image}\` does not exist, or it is private and needs \`docker login\`.`,
    };
  },
  examples: {
    fires: [
      {
        command: 'docker pull ngnix',
        output: 'Error response from daemon: pull access denied for ngnix, repository does not exist',
        cause: '`ngnix`',
      },
    ],
    quiet: [{ output: "Unable to find image 'a:latest' locally" }],
  },
};

export const buildInput: PatternRule = {
  id: 'docker.build-input',
  programs,
  pattern:
    /build['"] requires (?:exactly )?1 argument|(?:failed to read dockerfile|unable to evaluate symlinks in Dockerfile path): .*no such file|^no configuration file provided/,
  explain({ text }, failure) {
    const { command, machine, replace, sh } = failure;
    if (!command) return undefined;
    if (text.startsWith('no configuration'))
      return wrongFolder(
        failure,
        `There is no Compose file in ${machine.cwd}.`,
        'compose.yaml',
        'compose.yml',
        'docker-compose.yaml',
        'docker-compose.yml',
      );
    const last = command.args.at(-1);
    if (text.includes('requires'))
      return machine.stat('Dockerfile') && last?.value !== '.' && !argumentFor(command, '.')
        ? {
            cause: '`docker build` needs one more argument: the build context, the folder to build from.',
            fixes: [{ command: replace(command, sh`${command} .`), why: 'Build this folder.' }],
          }
        : undefined;
    if (last?.value !== '.' || findOption(command, /^(?:-f|--file)/) || machine.stat('Dockerfile')) return undefined;
    const near = [...nearPaths(failure, 'Dockerfile'), ...pathsElsewhere(machine, 'Dockerfile')];
    return {
      cause: `There is no Dockerfile in ${machine.cwd}.${nearestOrAll(near)}`,
      fixes: near.map((file) => ({ command: replace(last, sh`-f ${file} .`), why: `Build from ${file}.` })),
    };
  },
  examples: {
    fires: [
      {
        command: 'docker build -t a',
        output: "ERROR: docker: 'docker buildx build' requires 1 argument",
        files: { Dockerfile: '' },
        fix: 'docker build -t a .',
      },
      {
        command: 'docker build .',
        output: 'ERROR: failed to read dockerfile: open Dockerfile: no such file or directory',
        files: { 'ci/Dockerfile': '' },
        fix: 'docker build -f ci/Dockerfile .',
      },
    ],
    quiet: [{ command: 'docker build -t a b .' }],
  },
};

export const noTerminal: PatternRule = {
  id: 'docker.no-terminal',
  programs,
  pattern: /^the input device is not a TTY/,
  explain(_, { command, replace }) {
    const word = findOption(command, /^(?:-it|-ti|-t|--tty)$/);
    return {
      cause: 'With -t, docker needs a terminal (TTY), and its input is not one.',
      fixes: [{ command: replace(word, word?.value.includes('i') ? '-i' : ''), why: 'Run it without one.' }],
    };
  },
  examples: {
    fires: [{ command: 'docker exec -it a sh', output: 'the input device is not a TTY', fix: 'docker exec -i a sh' }],
    quiet: [{ output: 'stdin: is not a tty' }],
  },
};

export const upperCaseImage: PatternRule = {
  id: 'docker.upper-case-image',
  programs,
  pattern: /repository name (?:\((?:library\/)?(\S+)\) )?must be lowercase/,
  explain({ first, text }, { command, rename }) {
    const name = first || /invalid (?:tag|argument) "([^":]+)/.exec(text)?.[1];
    const word = command?.args.find(({ value }) => value.split(':')[0] === name && !/[=$]/.test(value));
    if (!word || name === undefined) return undefined;
    return {
      cause: `An image's name must be lowercase, and \`${name}\` is not.`,
      fixes: [
        { command: rename(word, name.toLowerCase() + word.value.slice(name.length)), why: 'Write it in lower case.' },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'docker run App:V1',
        output: 'docker: invalid reference format: repository name (library/App) must be lowercase',
        fix: 'docker run app:V1',
      },
    ],
    quiet: [{ command: 'docker run -v $PWD:/a b' }],
  },
};

export const missingPlugin: PatternRule = {
  id: 'docker.missing-plugin',
  programs: ['docker'],
  pattern: /^docker: (?:unknown command: docker |')(?:compose|buildx)\b|^unknown (?:shorthand )?flag: /,
  explain({ text }, { command, machine, replace, search }) {
    const { verb } = command ?? {};
    if (!command || !verb || !['compose', 'buildx'].includes(verb.value)) return undefined;
    // Without the plugin, docker reads the plugin's options as its own, and shows its own usage.
    const isOwnUsage = search(/^Usage: +docker \[OPTIONS\] COMMAND|^See 'docker --help'/).length > 0;
    if (text.startsWith('unknown') && (!isOwnUsage || command.args[0] !== verb)) return undefined;
    const standalone = verb.value === 'compose' && command.args[0] === verb && machine.which('docker-compose');
    return {
      cause: `\`docker ${verb.value}\` is a plugin, and this docker does not have it.`,
      fixes: standalone
        ? [
            {
              command: replace({ start: command.start, end: verb.end }, 'docker-compose'),
              why: 'Use the standalone program.',
            },
          ]
        : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'docker compose up -d',
        output: "unknown shorthand flag: 'd' in -d\n\nUsage:  docker [OPTIONS] COMMAND [ARG...]",
        programs: ['docker-compose'],
        fix: 'docker-compose up -d',
      },
    ],
    quiet: [{ output: "unknown shorthand flag: 'z' in -z" }],
  },
};
