import { asks, type Family } from '../rule.ts';

const JOURNALCTL = `-#mkrxafqelN -SUcutpgoF= -bn=? -D=path --system --user --merge --directory=path --file=file --namespace= --since=
  --until= --cursor= --after-cursor= --boot=? --unit= --user-unit= --identifier= --priority= --facility= --grep=any
  --case-sensitive=? --dmesg --output= --output-fields= --lines=? --reverse --show-cursor --utc --catalog --no-hostname
  --no-full --full --all --follow --no-tail --quiet --no-pager --pager-end --fields --field= --list-boots --disk-usage
  --header --verify`;
const COMMON =
  '-alq -pPno= --all --full --quiet --no-pager --no-legend --legend= --property= --value --lines= --output= --no-ask-password';
const SYSTEMCTL = `${COMMON} -r -t= --system --user --type= --state= --failed --recursive --reverse --before --after --plain
  --with-dependencies --show-types --timestamp=`;
const READS =
  'status|cat|is-active|is-enabled|is-failed|is-system-running|get-default|list-units|list-unit-files|list-timers|list-sockets|list-jobs|list-dependencies|list-automounts|list-paths|list-machines';
const SHOWS_ENVIRONMENT = 'prints an environment, which may hold secrets';

/** systemd's tools, and other service managers. */
export const systemd: Family = {
  programs: [
    {
      names: 'journalctl',
      does: 'reads the journal',
      safe: [{ flags: JOURNALCTL, operands: 'text*' }],
      dangerous: [{ matching: /(?:^| )--vac/, does: 'deletes logs' }],
      confirm: [
        {
          when: '--rotate --flush --sync --relinquish-var --setup-keys --update-catalog --cursor-file',
          does: "changes the journal's files",
        },
      ],
    },
    {
      names: 'systemctl',
      does: 'shows units',
      options: SYSTEMCTL,
      grants: ['systemd'],
      safe: [
        { verbs: READS, operands: 'text*' },
        {
          verbs: 'show',
          operands: 'text*',
          check: (call) =>
            /environment|credential/i.test(call.values('-p', '-P', '--property').join())
              ? { tier: 'confirm', reason: `systemctl show ${SHOWS_ENVIRONMENT}.` }
              : undefined,
        },
        {},
      ],
      dangerous: [
        {
          verbs:
            'reboot|soft-reboot|poweroff|halt|kexec|rescue|emergency|isolate|suspend|hibernate|hybrid-sleep|switch-root|exit|default',
          does: 'stops or restarts the host',
        },
        {
          verbs: 'start',
          matching: /\b(?:reboot|poweroff|halt|rescue|emergency)\.target/,
          does: 'stops or restarts the host',
        },
        { verbs: 'clean', does: "deletes a unit's data" },
      ],
      confirm: [
        { verbs: 'show-environment', does: SHOWS_ENVIRONMENT, grants: ['systemd'] },
        {
          verbs:
            'start|stop|restart|reload|try-restart|reload-or-restart|try-reload-or-restart|kill|freeze|thaw|reset-failed|cancel',
          does: 'changes the state of a unit',
        },
        {
          verbs:
            'enable|disable|reenable|mask|unmask|preset|revert|link|edit|set-property|set-default|set-environment|unset-environment|daemon-reload|daemon-reexec',
          does: "changes systemd's configuration",
        },
        { when: '-HM --host --machine', does: 'acts on another machine' },
      ],
    },
    {
      names: 'hostnamectl timedatectl localectl loginctl networkctl resolvectl machinectl oomctl',
      does: 'shows settings',
      options: `${COMMON} -s --static --json= --stats`,
      grants: ['systemd'],
      safe: [
        { verbs: 'status|list|show|show-session|show-user|session-status|user-status', operands: 'text*' },
        {
          verbs:
            'list-sessions|list-users|list-seats|list-timezones|list-locales|timesync-status|show-timesync|statistics|dns|domain|hostname|lldp|dump',
        },
        {},
      ],
      confirm: [{ does: 'changes settings or sends a query out', runs: true }],
    },
    {
      names: 'systemd-analyze',
      does: 'analyses the boot and units',
      options: '--no-pager --user --system --fuzz=',
      grants: ['systemd'],
      safe: [
        {
          verbs: 'time|blame|critical-chain|security|calendar|timespan|timestamp|unit-paths|exit-status',
          operands: 'text*',
        },
        {},
      ],
      confirm: [{ does: "may run generators or change systemd's settings" }],
    },
    {
      names: 'systemd-cgls systemd-cgtop',
      does: 'shows control groups',
      grants: ['systemd'],
      safe: [
        {
          flags: '-1abciklmprtu -dn= --all --batch --no-pager --depth= --iterations= --order= --unit=?',
          operands: 'text*',
        },
      ],
    },
    {
      names: 'coredumpctl',
      does: 'lists crashes',
      options: '-1rq -nSUF= --no-pager --no-legend --since= --until= --reverse --json=',
      safe: [{ verbs: 'list|info', operands: 'text*' }, {}],
      confirm: [{ does: "opens a crashed process's memory" }],
    },
    {
      names: 'service',
      does: 'shows a service',
      grants: ['systemd'],
      kinds: { name: /^\w[\w.@-]*$/, status: /^status$/ },
      safe: [{ operands: 'name status' }, { verbs: '--status-all' }],
      confirm: [{ does: 'changes the state of a service' }],
    },
    asks('systemd-run supervisorctl pm2 rc-service sv monit', 'controls services', { runs: true }),
    {
      names: 'nginx apachectl apache2ctl httpd haproxy',
      does: 'prints its version',
      safe: [{ verbs: '-v' }],
      confirm: [{ does: 'runs a server program, with its keys' }],
    },
    asks('sshd postqueue postfix mailq certbot', 'runs a server program, with its keys'),
  ],
  examples: {
    safe: `
      journalctl -u nginx -b -1 -n 50 --no-pager
      systemctl --failed
      systemctl status reboot
      systemctl show -p MainPID nginx
      timedatectl`,
    confirm: `
      systemctl restart nginx
      systemctl show -p Environment app
      systemctl -H web1 status
      journalctl --rotate
      resolvectl dns eth0 10.0.0.2`,
    dangerous: `
      journalctl --vacuum-time=2d
      systemctl --force reboot`,
    unknown: `
      journalctl --image=disk.img
      systemctl frobnicate`,
  },
};
