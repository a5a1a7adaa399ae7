import type { Scenario } from '../scenario.ts';

const OOM_KILL = `limit memory/worker memory.limit_in_bytes 32M; limit memory/worker memory.swappiness 0
  GROUP=memory/worker start resizer outgrow_memory 64
  await grep -q 'oom_kill 1' /sys/fs/cgroup/memory/worker/memory.oom_control`;

export const processFaults: Scenario[] = [
  {
    name: 'cgroup near its memory limit',
    make: 'limit memory/cache memory.limit_in_bytes 128M; GROUP=memory/cache start redis-server hold_memory 116',
    finds: [{ rule: 'cgroup.memory', culprit: 'redis-server' }],
  },
  {
    name: 'OOM kill',
    make: `mknod /dev/kmsg c 1 11; ${OOM_KILL}`,
    symptom: 'my worker died',
    finds: [{ rule: 'memory.oom-kill', culprit: 'resizer', says: '/worker reached its memory limit (32 MB)' }],
  },
  {
    name: 'OOM kill, with no kernel log',
    make: OOM_KILL,
    finds: [{ rule: 'cgroup.oom-kill', culprit: '/worker' }],
  },
  {
    name: 'CPU hogs',
    make: 'mkdir /sys/fs/cgroup/cpu/jobs; GROUP=cpu/jobs start xmrig spin $((2 * $(getconf _NPROCESSORS_ONLN) + 1))',
    finds: [{ rule: 'cpu.hog', culprit: 'xmrig' }],
  },
  {
    name: 'CPU throttled',
    make: 'start encoder spin 1 | tee /run/pid; limit cpu/video cpu.cfs_quota_us 2000; limit cpu/video tasks $(cut -d" " -f1 /run/pid)',
    symptom: '서버가 느려요',
    finds: [{ rule: 'cgroup.cpu-throttled', culprit: 'encoder' }],
  },
  {
    name: 'out of descriptors',
    make: 'start "api (v2)" open_files 64 64',
    finds: [{ rule: 'fd.process', culprit: 'api (v2)', says: '64 of 64' }],
  },
  {
    name: "an ordinary user's process is short of descriptors",
    make: 'AS=alice start 웹서버 open_files 240 256',
    user: 'alice',
    finds: [{ rule: 'fd.process', culprit: '웹서버' }],
  },
  {
    name: 'thread leak at a pids limit',
    make: 'limit pids/app pids.max 40; GROUP=pids/app start tomcat start_threads 39',
    finds: [{ rule: 'cgroup.pids', culprit: 'tomcat', says: '40 threads' }],
  },
  {
    name: "the container's own pids limit",
    make: 'start crond start_children 370; echo 400 >/sys/fs/cgroup/pids/pids.max',
    finds: [{ rule: 'cgroup.pids', culprit: 'crond', says: 'This container' }],
  },
  {
    name: 'zombies, which fill a pids limit',
    make: 'limit pids/app pids.max 32; GROUP=pids/app start supervisor leave_zombies 30',
    finds: [{ rule: 'process.zombies', culprit: 'supervisor', says: '30 zombie' }],
  },
  {
    name: 'stuck in D state',
    make: 'start deployer get_stuck',
    finds: [{ rule: 'process.stuck', culprit: 'deployer' }],
  },
  {
    name: 'four faults at once',
    make: `disk /srv/db size=4m; fill /srv/db/wal 5000; start runner leave_zombies 15; start proxy open_files 100 100
      start billing leak_connections 9000 40`,
    symptom: 'defunct processes',
    finds: [
      { rule: 'process.zombies', culprit: 'runner' },
      { rule: 'disk.full', culprit: '/srv/db/wal' },
      { rule: 'fd.process', culprit: 'proxy' },
      { rule: 'tcp.close-wait', culprit: 'billing' },
    ],
  },
];
