export interface TriageTopic {
  checklist: string[];
  probes: string[];
}

export const TRIAGE_TOPICS: ReadonlyMap<string, TriageTopic> = new Map(
  Object.entries({
    'mac-slow': {
      checklist: ['Is one process taking the CPU?', 'Is memory being swapped?', 'Is the startup disk nearly full?'],
      probes: ['host', 'cpu', 'memory', 'process', 'disk'],
    },
    web: {
      checklist: [
        'Is the port listening, and on the right address?',
        'Has the service failed or restarted?',
        'Are connections queueing, or descriptors running out?',
        'What do its logs say?',
      ],
      probes: ['ports', 'network', 'units', 'fd', 'logs'],
    },
    disk: {
      checklist: [
        'Which mount is out of space, or of inodes?',
        'What is large, and what is still growing?',
        'Does a process hold a deleted file?',
        'How much do Docker and /tmp take?',
      ],
      probes: ['disk', 'files', 'deleted_files', 'docker_df', 'tmp_big'],
    },
    memory: {
      checklist: [
        'How much is available, and who has the rest?',
        'Is a cgroup at its limit?',
        'Has the kernel killed anything?',
      ],
      probes: ['memory', 'process', 'pressure', 'cgroups', 'kernel_log'],
    },
    cpu: {
      checklist: [
        'Is the load work, or waiting for a disk?',
        'Which process takes it?',
        'Is a cgroup being throttled?',
      ],
      probes: ['cpu', 'process', 'pressure', 'cgroups', 'disk_io'],
    },
    network: {
      checklist: [
        'Is there a route and a name server?',
        'Are packets dropped or sent again?',
        'Are sockets piling up?',
      ],
      probes: ['network', 'ports', 'fd'],
    },
    'build-fail': {
      checklist: [
        'What changed since the last good build?',
        'Is the disk full?',
        'Was the compiler killed for memory?',
      ],
      probes: ['git', 'disk', 'memory', 'kernel_log'],
    },
    docker: {
      checklist: [
        'Is a container restarting or unhealthy?',
        'Is one at its memory limit?',
        'How much space can be reclaimed?',
      ],
      probes: ['docker_ps', 'docker_df', 'docker_images', 'cgroups'],
    },
    generic: {
      checklist: [
        'When did it start, and what changed then?',
        'Is the CPU, memory or a disk used up?',
        'Has a service failed?',
      ],
      probes: ['host', 'cpu', 'memory', 'disk', 'process', 'units'],
    },
  }),
);
