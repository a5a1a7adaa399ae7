import type {
  Container,
  ContainerFacts,
  DockerImageFacts,
  DockerSpaceFacts,
  Probe,
  ProgramSource,
} from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';

const UNIT_SECS = { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800, month: 2_592_000, year: 31_536_000 };
const ENDED = /^(?:Exited|Restarting) \((-?\d+)\) (\d+)?.*?(second|minute|hour|day|week|month|year)s? ago/;

export const dockerPsProbe: Probe<ContainerFacts> = {
  id: 'docker_ps',
  summary: 'Docker containers',
  topics: ['container', 'service'],
  sources: [
    docker(['ps', '--all'], ['ID', 'Names', 'Image', 'State', 'Status'], (rows) => ({
      containers: rows.map(toContainer),
    })),
  ],
  describe: ({ containers }) => [
    count(containers.length, 'container'),
    ...containers.slice(0, 20).map(({ name, image, status }) => `${name} (${image}): ${status}`),
  ],
};

export const dockerDfProbe: Probe<DockerSpaceFacts> = {
  id: 'docker_df',
  summary: "Docker's use of disk space",
  topics: ['disk', 'container'],
  deep: true,
  sources: [
    docker(['system', 'df'], ['Type', 'TotalCount', 'Size', 'Reclaimable'], (rows) => ({
      kinds: rows.map(([kind = '', total, size = '', reclaimable = '']) => ({
        kind,
        count: Number(total),
        size,
        reclaimable,
      })),
    })),
  ],
  describe: ({ kinds }) =>
    kinds.map((each) => `${each.kind}: ${each.count}, ${each.size}, ${each.reclaimable} reclaimable`),
};

export const dockerImagesProbe: Probe<DockerImageFacts> = {
  id: 'docker_images',
  summary: 'Docker images',
  topics: ['container'],
  deep: true,
  sources: [
    docker(['images'], ['Repository', 'Tag', 'ID', 'Size', 'CreatedSince'], (rows) => ({
      images: rows.map(([name = '', tag = '', id = '', size = '', created = '']) => ({
        name: `${name}:${tag}`,
        id,
        size,
        created,
      })),
    })),
  ],
  describe: ({ images }) => [
    count(images.length, 'image'),
    ...images.slice(0, 20).map(({ name, size, created }) => `${name}: ${size}, ${created}`),
  ],
};

/** Asks for named columns only: the whole record has each container's command and labels, which hold secrets. */
function docker<Found>(words: string[], columns: string[], read: (rows: string[][]) => Found): ProgramSource<Found> {
  return {
    requires: { anyOf: ['/var/run/docker.sock'], otherwise: 'Docker is not running' },
    argv: ['docker', ...words, '--format', columns.map((column) => `{{.${column}}}`).join('|')],
    parse: (stdout) => read(stdout.split('\n').flatMap((line) => (line.includes('|') ? [line.split('|')] : []))),
  };
}

function toContainer([id = '', name = '', image = '', state = '', status = '']: string[]): Container {
  // "About an hour ago" and "Less than a second ago" have no number.
  const [, code, amount = '1', unit] = ENDED.exec(status) ?? [];
  const exit = unit
    ? { code: Number(code), secs_ago: Number(amount) * UNIT_SECS[unit as keyof typeof UNIT_SECS] }
    : undefined;
  return { id, name, image, state, status, unhealthy: status.endsWith('(unhealthy)'), exit };
}
