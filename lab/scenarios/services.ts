import type { Scenario } from '../scenario.ts';

export const serviceFaults: Scenario[] = [
  {
    name: 'failed unit',
    init: 'systemd',
    make: `service api 'echo starting; echo "cannot open /etc/api.conf"; sleep 1; exit 78'
      await systemctl is-failed api; await logged api api.conf`,
    finds: [{ rule: 'unit.failed', culprit: 'api.service', says: 'code 78, saying "cannot open /etc/api.conf"' }],
  },
  {
    name: 'unit in a restart loop',
    init: 'systemd',
    make: `service queue 'echo "FATAL: database refused"; sleep 0.5; exit 1' Restart=always RestartSec=0.3
      await sh -c '[ $(systemctl show -P NRestarts queue) -ge 3 ]'; await logged queue refused`,
    finds: [{ rule: 'unit.restart-loop', culprit: 'queue.service', says: 'database refused' }],
  },
  {
    name: 'unit that failed because a disk is full',
    init: 'systemd',
    make: `disk /srv/db size=4m; fill /srv/db/wal 5000
      service postgres 'echo "could not write: No space left on device"; sleep 1; exit 1'
      await systemctl is-failed postgres; await logged postgres space`,
    symptom: 'postgres is down',
    finds: [{ rule: 'disk.full', culprit: '/srv/db/wal' }],
  },
  {
    name: 'flood of errors in the journal',
    init: 'systemd',
    make: `service mailer 'seq -f "ERROR mail %g: relay denied" 50; exec sleep 600'; await logged mailer 'mail 50'`,
    finds: [{ rule: 'logs.errors', culprit: 'mailer.service', says: '50 times' }],
  },
  {
    name: 'flood of errors in a log',
    make: `log /var/log/shop/app.log 300 '5 min ago' 'ERROR order %g: payment gateway timed out'`,
    finds: [{ rule: 'logs.errors', culprit: '/var/log/shop/app.log', says: '300 times' }],
  },
];
