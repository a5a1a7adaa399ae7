import { asks, blocked, reader, type Family } from '../rule.ts';

const DMESG = `-HJkPprSuwWxdeTt -fls= -L=? --human --json --kernel --userspace --nopager --raw --follow --follow-new --decode
  --show-delta --reltime --ctime --notime --facility= --level= --color=? --time-format= --since= --until=`;
const DATE =
  '-uRj -dv=any -r=path -I=? --date=any --utc --universal --rfc-email --rfc-3339= --iso-8601=? --reference=path';

/** The kernel, the hardware, the clock and the users. */
export const host: Family = {
  programs: [
    reader(
      'uname',
      'names the system',
      '-asnrvmpio --all --kernel-name --kernel-release --kernel-version --machine --nodename',
    ),
    reader('arch whoami pinky hostinfo logname tty users hostid lsmod getenforce runlevel cal', 'describes the host'),
    reader('nproc', 'counts CPUs', '--all'),
    reader('id groups', 'describes a user', '-agGnruZ', 'text*'),
    reader('who', 'lists who is logged in', '-abdHlmpqrstTuw --all --boot --heading', 'file*'),
    reader(
      'last lastb',
      'lists logins',
      '-#adFiRwx -npst= -f=file --since= --until= --limit= --time-format= --fulltimes --system',
      'text*',
    ),
    reader('lastlog', 'lists logins', '-btu= --user= --time='),
    reader('lslogins', 'lists users', '-aefGLsu -glo=', 'text?'),
    reader('lsb_release', 'names the distribution', '-acdirsv --all --short'),
    reader('locale', 'shows the locale', '-acmk', 'text*'),
    reader('getconf', 'shows system limits', '-a', 'text? path?'),
    reader(
      'lscpu lsmem',
      'describes the hardware',
      '-abBcJxy -eCp=? --all --bytes --json --extended=? --parse=? --caches=? --summary=?',
    ),
    reader('lspci', 'lists devices', '-bDkmnPtvx -sd='),
    reader('lsusb', 'lists devices', '-tv -sd='),
    reader('lsscsi', 'lists devices', '-dgHlLstv'),
    reader('lsns', 'lists namespaces', '-JlnruW -opt= --type= --task= --output= --json', 'number?'),
    reader('lslocks lsipc lsirq', 'lists kernel objects', '-bgiJmnqrsu -op= --output= --json'),
    reader('ipcs', 'lists shared memory, queues and semaphores', '-abchlmpqstu -i= --human'),
    reader('modinfo', 'describes a kernel module', '-adlnp -Fk=', 'text+'),
    reader('sensors', 'shows temperatures', '-Afju', 'text*'),
    reader('numactl', 'shows memory nodes', '-Hs --hardware --show'),
    reader('sestatus aa-status apparmor_status', 'shows the security module', '-bv'),
    reader('getsebool', 'shows SELinux switches', '-a', 'text*'),
    reader('systemd-detect-virt', 'names the hypervisor or container', '-cvq --container --vm'),
    reader('nvidia-smi', 'shows GPUs', '-Lq -di= --query-gpu= --query-compute-apps= --format= --list-gpus'),
    reader('readelf', 'describes a program', '-adehlnrsSVW --dynamic --wide', 'plain+'),
    reader('objdump nm size', 'describes a program', '-CDfhptTux', 'plain+'),
    { names: 'ldd', instead: 'It may run the file. Use readelf -d FILE or ldconfig -p.' },
    {
      names: 'ldconfig',
      does: 'lists libraries',
      safe: [{ flags: '-p --print-cache', needs: '-p --print-cache' }],
      confirm: [{ does: "rebuilds the loader's cache" }],
    },
    {
      names: 'date gdate',
      does: 'prints the time',
      kinds: { format: /^\+/ },
      safe: [{ flags: DATE, operands: 'format?' }],
      confirm: [
        { when: '-s --set', does: 'sets the clock' },
        { matching: /^(?:-u )?[\d.]+$/, does: 'sets the clock' },
      ],
    },
    {
      names: 'hostname',
      does: 'names the host',
      safe: [{ flags: '-aAdfiIs --fqdn --long --short --domain --ip-address --all-ip-addresses --all-fqdns' }],
      confirm: [{ does: 'renames the host' }],
    },
    {
      names: 'dmesg',
      does: "prints the kernel's log",
      safe: [{ flags: DMESG }],
      dangerous: [{ when: '-Cc --clear --read-clear', does: "erases the kernel's log" }],
      confirm: [{ when: '-DEn --console-off --console-on --console-level', does: 'changes what the console shows' }],
    },
    {
      names: 'sysctl',
      does: 'shows kernel settings',
      kinds: { setting: /^(?!.*\.\.)\w[\w./-]*$/ },
      safe: [{ flags: '-aAbehnNq -r= --all --values --names --ignore --pattern=', operands: 'setting*' }],
      confirm: [
        { matching: /=/, does: 'changes kernel settings' },
        { when: '-wpf --write --load --system', does: 'changes kernel settings' },
      ],
    },
    {
      names: 'getent',
      does: 'looks up users, groups or services',
      safe: [
        { verbs: 'passwd|group|services|protocols|initgroups', operands: 'text*' },
        { verbs: 'hosts|ahosts|ahostsv4|ahostsv6', operands: 'host*', grants: ['network'] },
      ],
      dangerous: [{ verbs: 'shadow|gshadow', does: 'prints password hashes' }],
    },
    {
      names: 'crontab',
      does: 'lists scheduled jobs',
      safe: [{ flags: '-l -u=', needs: '-l' }],
      dangerous: [
        { when: '-r', does: 'deletes every scheduled job' },
        { matching: /^(?:-u \S+ )?(?:-|[^-]\S*)?$/, does: 'replaces every scheduled job' },
      ],
      confirm: [{ does: 'changes scheduled jobs' }],
    },
    reader('atq', 'lists scheduled jobs'),
    {
      names: 'chronyc',
      does: 'shows time synchronisation',
      options: '-ncvaN',
      safe: [{ verbs: 'tracking|sources|sourcestats|activity', grants: ['network'] }],
      confirm: [{ does: 'controls the time daemon' }],
    },
    { names: 'ntpq', does: 'shows time synchronisation', safe: [{ flags: '-pnw', needs: '-p', grants: ['network'] }] },
    blocked('reboot shutdown halt poweroff telinit kexec killall5', 'stops or restarts the host'),
    { names: 'init', dangerous: [{ matching: /^[0-6sS]$/, does: 'stops or restarts the host' }] },
    {
      names: 'update-alternatives alternatives',
      does: 'shows alternatives',
      safe: [{ verbs: '--display|--list|--query|--get-selections', operands: 'text?' }],
      confirm: [{ does: 'changes which program a name stands for' }],
    },
    {
      names: 'udevadm',
      does: 'describes a device',
      safe: [{ verbs: 'info', flags: '-a -nqp= --name= --query= --path= --attribute-walk', operands: 'path?' }],
      confirm: [{ does: 'changes devices' }],
    },
    blocked('userdel deluser groupdel delgroup passwd chpasswd visudo vipw', 'can lock people out of the host'),
    blocked('insmod rmmod', 'changes the running kernel'),
    asks('useradd adduser usermod groupadd gpasswd chsh chage newgrp', 'changes users or groups'),
    asks(
      'modprobe setenforce setsebool restorecon setcap hwclock ntpdate sync update-ca-certificates locale-gen logrotate logger wall at ipcrm',
      'changes the system',
      { runs: true },
    ),
    asks('dmidecode lshw ausearch aureport auditctl ipmitool', 'needs rights that the sandbox withholds'),
    {
      names: 'vi vim nvim nano emacs ed view man info',
      instead: 'It needs a screen and can run commands. Use cat, sed -n or PROGRAM --help.',
    },
    {
      names: 'history set export declare alias unset',
      instead: "No shell runs the line, so there is no shell's state to show or change.",
    },
  ],
  examples: {
    safe: `
      uname -a
      date -d yesterday +%F
      dmesg -T --level=err
      sysctl -n vm.swappiness
      getent hosts localhost
      crontab -l`,
    confirm: `
      date -s 10:00
      hostname web2
      sysctl vm.swappiness=1
      getent hosts example.com`,
    dangerous: `
      dmesg -C
      getent shadow root
      crontab -r
      shutdown -r now`,
    unknown: `
      ldd ./x
      lspci -q
      export A=b`,
  },
};
