import { inspectTemplate } from '../checks/docker.ts';
import type { Action, Family, Program, Reader } from '../rule.ts';

const LIST = `-alqs -fn= --all --filter= --format= --last= --latest --no-trunc --quiet --size --digests --tree --noheading --pod --sort=`;
const LOGS = '-ft --follow --since= --until= --tail= --timestamps --details';
const COMPOSE = '-f=file -p= --file=file --project-name= --profile= --project-directory=path --ansi=';
const COMPOSE_READERS: Reader[] = [
  {
    verbs: 'ps|ls|images|top|version|port',
    flags: '-aq --all --quiet --services --status= --filter= --format= --no-trunc --short',
    operands: 'text*',
  },
  { verbs: 'logs', flags: `${LOGS} -n= --no-color --no-log-prefix`, operands: 'text*' },
  {
    verbs: 'config',
    flags: '-q --quiet --services --volumes --images --profiles',
    needs: '-q --quiet --services --volumes --images --profiles',
  },
];
const COMPOSE_DANGERS: Action[] = [{ verbs: 'down|rm', when: '-v --volumes --rmi', does: 'deletes volumes or images' }];
const COMPOSE_CHANGES: Action[] = [
  { verbs: 'config|convert', does: "prints the services' environments, which hold secrets" },
  { verbs: 'exec|run', does: 'runs a command in a container', runs: true },
  {
    verbs: 'up|down|start|stop|restart|kill|pause|unpause|build|pull|push|create|rm|scale|cp',
    does: 'changes containers',
  },
];
const underCompose = <Rule extends Reader | Action>(rule: Rule): Rule => ({
  ...rule,
  verbs: `compose ${rule.verbs ?? ''}`,
});

const DOCKER = {
  names: 'docker nerdctl',
  does: 'only reads from the engine',
  grants: ['docker'],
  leading: COMPOSE,
  kinds: { template: inspectTemplate, columns: /^(?!.*env)[\w%,]+$/, everything: /^au?xw*$/ },
  safe: [
    {
      verbs:
        'ps|images, container|image|network|volume|context|pod|service|node|stack|plugin|buildx|machine ls|list|ps, stack services',
      flags: `${LIST} -p`,
      operands: 'text*',
    },
    { verbs: 'logs, container|service|pod logs', flags: `${LOGS} -l -n=`, operands: 'text*' },
    {
      verbs: 'stats, container|pod stats',
      flags: '-a --all --format= --no-stream --no-trunc --no-reset',
      operands: 'text*',
    },
    // The words after the container go to ps, where `e` would print its environment.
    { verbs: 'top, container top', flags: '-ef -o=columns', operands: 'text' },
    { verbs: 'top, container top', operands: 'text everything' },
    {
      verbs: 'port|diff|history, container port|diff, image history',
      flags: '-Hq --format= --no-trunc --human',
      operands: 'text text?',
    },
    { verbs: 'info|version, system info|df, context show, buildx du|version', flags: '-v -f= --format= --verbose' },
    { verbs: 'events, system events', flags: '-f= --filter= --format= --since= --until= --stream' },
    { verbs: 'network|volume|node inspect', flags: '-v -f= --format= --verbose --pretty', operands: 'text+' },
    {
      verbs: 'inspect, container|image inspect',
      flags: '-s -f=template --format=template --size --type=',
      needs: '-f --format',
      operands: 'text+',
    },
    { verbs: '-v' },
    ...COMPOSE_READERS.map(underCompose),
  ],
  dangerous: [
    {
      verbs: 'system|container|image|volume|network|builder|buildx|pod prune, system reset',
      does: 'deletes everything that is not in use',
    },
    { verbs: 'volume|stack|service|machine rm|remove, swarm leave', does: 'deletes data or services' },
    {
      verbs: 'rm|rmi, container|image|pod rm|remove',
      when: '-fva --force --volumes --all',
      does: 'deletes containers or images, in use or not',
    },
    { verbs: 'rm|rmi|kill|stop', matching: /^$|\$\(|`/, does: 'acts on containers that are not named one by one' },
    {
      verbs: 'run|create, container run|create',
      matching: /--privileged|--pid[= ]host|(?:-v|--volume)[= ]?\/:|docker\.sock/,
      does: 'gives a container the whole host',
    },
    { verbs: 'secret inspect, swarm join-token|unlock-key', does: 'prints secrets' },
    ...COMPOSE_DANGERS.map(underCompose),
  ],
  confirm: [
    {
      verbs: 'inspect, container|image|service|pod inspect',
      does: "prints a container's environment, which holds secrets; with --format '{{json .State}}' it needs no approval",
      grants: ['docker'],
    },
    {
      verbs: 'run|exec|create|attach, container run|exec|create',
      does: 'runs a command in a container',
      runs: true,
    },
    {
      verbs:
        'start|stop|restart|kill|pause|unpause|rm|rmi|rename|update|build|pull|push|tag|login|logout|cp|commit|save|load|export|import|search, container|pod start|stop|restart|kill|rm, image rm|pull|push|build|tag, network|volume create|rm|connect|disconnect, context use, buildx build, service update|scale, machine start|stop',
      does: 'changes containers or images, or talks to a registry',
    },
    ...COMPOSE_CHANGES.map(underCompose),
  ],
  instead: 'Use a listed reader on the local engine, such as ps, logs, stats, images or system df.',
} satisfies Program;

/** By itself podman enters namespaces, which the sandbox denies: a reader asks its service, and the rest runs unconfined. */
const PODMAN: Program = {
  ...DOCKER,
  names: 'podman',
  safe: DOCKER.safe.map((reader) => ({
    ...reader,
    start: ([program = '', ...head], rest) => [program, '--remote', ...head, ...rest],
  })),
  confirm: DOCKER.confirm.map((action) => ({ ...action, grants: undefined })),
};

/** Container engines. */
export const containers: Family = {
  programs: [
    DOCKER,
    PODMAN,
    {
      names: 'docker-compose podman-compose',
      does: 'only reads from the engine',
      grants: ['docker'],
      leading: COMPOSE,
      safe: COMPOSE_READERS,
      dangerous: COMPOSE_DANGERS,
      confirm: COMPOSE_CHANGES,
    },
    {
      names: 'crictl',
      does: 'only reads from the runtime',
      grants: ['docker'],
      safe: [
        {
          verbs: 'ps|pods|images|stats|statsp|info|version|imagefsinfo',
          flags: '-aqv -o= --all --quiet --name= --state= --namespace= --label= --pod= --output= --no-trunc',
          operands: 'text?',
        },
        { verbs: 'logs', flags: `${LOGS} -p --previous`, operands: 'text' },
      ],
      dangerous: [{ verbs: 'rm|rmi|rmp', does: 'deletes containers or images' }],
      confirm: [{ does: "changes containers or prints a container's environment", runs: true }],
    },
  ],
  examples: {
    safe: `
      docker ps -a
      docker logs -n 50 api
      docker top api aux
      docker inspect -f '{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}' api
      docker compose -f a.yml ps
      docker-compose logs web`,
    confirm: `
      docker inspect api
      docker inspect -f '{{with .State}}{{else}}{{.}}{{end}}' api
      docker inspect -f '{{index . "Config"}}' api
      docker restart api
      docker compose up -d`,
    dangerous: `
      docker system prune
      docker --context prod volume rm data
      docker run --privileged alpine
      docker compose down -v`,
    unknown: `
      docker -H tcp://example.com ps
      docker top api eww`,
  },
};
