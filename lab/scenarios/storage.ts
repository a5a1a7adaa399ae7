import type { Scenario } from '../scenario.ts';

export const storageFaults: Scenario[] = [
  {
    name: 'disk full of one file',
    make: `disk "/srv/my data" size=8m; fill "/srv/my data/a/small" 100; fill "/srv/my data/old dumps/it's big.sql" 9000`,
    finds: [{ rule: 'disk.full', culprit: "/srv/my data/old dumps/it's big.sql" }],
  },
  {
    name: 'disk full of a deleted log',
    make: 'disk /srv/logs size=8m; start java hold_deleted /srv/logs/app.log 8000',
    symptom: 'DiskUsageHigh',
    finds: [{ rule: 'disk.full', culprit: 'java', says: 'deleted file, /srv/logs/app.log' }],
  },
  {
    name: 'disk filled by a growing log',
    make: 'disk /srv/logs size=100m; fill /srv/logs/archive.tar 70000; start "log shipper" grow /srv/logs/debug.log 24000',
    finds: [{ rule: 'disk.full', culprit: 'log shipper', says: 'growing' }],
  },
  {
    name: 'deleted log on a disk with room',
    make: 'disk /srv/logs size=16m; start nginx hold_deleted /srv/logs/access.log 8000',
    finds: [{ rule: 'disk.deleted-open', culprit: 'nginx' }],
  },
  {
    name: 'out of inodes',
    make: 'disk /srv/web size=8m,nr_inodes=300; mkdir -p /srv/web/php/sessions; touch /srv/web/php/sessions/{1..297}',
    symptom: 'No space left on device',
    finds: [{ rule: 'disk.inodes', culprit: '/srv/web/php/sessions' }],
  },
  {
    name: 'disk remounted read-only',
    make: 'disk /srv/db size=8m; fill /srv/db/table 100; mount -o remount,ro /srv/db',
    finds: [{ rule: 'disk.read-only', culprit: '/srv/db' }],
  },
  {
    name: 'hung mount',
    make: 'start archivefs hang_mount /srv/archive',
    finds: [{ rule: 'mount.hung', culprit: 'archivefs' }],
  },
  {
    name: 'hung mount below /var/log, beside a full disk',
    make: 'start logfs hang_mount /var/log/remote; disk /srv/db size=4m; fill /srv/db/wal 5000',
    symptom: '디스크 용량 부족',
    finds: [
      { rule: 'disk.full', culprit: '/srv/db/wal' },
      { rule: 'mount.hung', culprit: 'logfs' },
    ],
  },
  {
    name: 'I/O at its limit',
    make: `mknod /dev/loop-control c 10 237; for n in {0..63}; do mknod /dev/loop$n b 7 $n; done
      truncate -s 16M /run/image; mkfs.ext4 -q /run/image; mount --mkdir -o loop /run/image /srv/db
      limit blkio/backup blkio.throttle.write_bps_device "$(mountpoint -d /srv/db) 1048576"
      GROUP=blkio/backup start pg_dump write_direct /srv/db/dump`,
    finds: [{ rule: 'cgroup.io-throttled', culprit: 'pg_dump' }],
  },
  {
    name: "an ordinary user's own home is full",
    make: 'disk /home size=4m; mkdir /home/alice; fill /home/alice/core 5000',
    user: 'alice',
    finds: [{ rule: 'disk.full', culprit: '/home/alice/core' }],
  },
  {
    name: 'no room anywhere, and a hung mount',
    make: 'start archivefs hang_mount /srv/archive; fill /var/tmp/export.csv 70000',
    finds: [
      { rule: 'mount.hung', culprit: 'archivefs' },
      { rule: 'disk.full', culprit: '/var/tmp/export.csv' },
    ],
  },
  {
    name: "an ordinary user's own home is read-only",
    make: 'disk /home size=4m; fill /home/alice/notes 8; chown alice /home/alice; mount -o remount,ro /home',
    user: 'alice',
    finds: [{ rule: 'disk.read-only', culprit: '/home' }],
  },
];
