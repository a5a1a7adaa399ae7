import type { Scenario } from '../scenario.ts';

/** Hosts that are well, most of them close to something that is not. */
export const controls: Scenario[] = [
  { name: 'idle', make: '', finds: [], probes: { kernel_log: 'unavailable', units: 'unavailable' } },
  { name: 'idle, with a symptom', make: '', symptom: 'disk full, out of memory, slow, connections refused', finds: [] },
  {
    name: 'an ordinary user, who may not read the kernel log',
    make: 'mknod -m 600 /dev/kmsg c 1 11; start sshd serve 22',
    user: 'alice',
    finds: [],
    probes: { kernel_log: 'denied' },
  },
  {
    name: 'a disk at 80%, a full read-only image and a small deleted file',
    make: `disk /srv/db size=10m; fill /srv/db/table 8000; start editor hold_deleted /srv/db/swap 64
      disk /srv/image size=1m; fill /srv/image/all 2000; mount -o remount,ro /srv/image`,
    finds: [],
  },
  {
    name: 'a busy server within its limits',
    make: `interface; ip route add default via 192.0.2.1
      limit memory/web memory.limit_in_bytes 128M; GROUP=memory/web start cache hold_memory 64
      limit pids/web pids.max 100; GROUP=pids/web start pool start_threads 60
      start nginx serve 80; start browsers knock 80 200; start proxy open_files 700 1024
      start shell leave_zombies 2; start idle-pool leak_connections 5432 4`,
    finds: [],
  },
  {
    name: 'a build on every core',
    make: 'mkdir /sys/fs/cgroup/cpu/jobs; GROUP=cpu/jobs start cc1plus spin $((2 * $(getconf _NPROCESSORS_ONLN)))',
    finds: [],
  },
  {
    name: "yesterday's errors, and a few of today's",
    make: `log /var/log/app.log 500 yesterday 'ERROR request %g failed'; log /var/log/app.log 3 now 'ERROR retry %g'`,
    finds: [],
  },
  {
    name: 'systemd with its services running',
    init: 'systemd',
    make: `service api 'exec sleep 600'; service migrate 'echo done' Type=oneshot`,
    finds: [],
    probes: { units: 'ok', logs: 'ok' },
  },
];
