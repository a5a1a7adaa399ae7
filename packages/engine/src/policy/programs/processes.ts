import type { Call } from '../call.ts';
import { looksUpHost } from '../checks/hosts.ts';
import { checkPs } from '../checks/ps.ts';
import { readsContent, readsMetadata } from '../checks/reads.ts';
import { optionValues } from '../checks/targets.ts';
import { asks, reader, type Family, type Objection } from '../rule.ts';

const PGREP = `-lavwcfinoxAq -dgGOPstuUr= --delimiter= --list-name --list-full --inverse --lightweight --count --full --pgroup=
  --group= --ignore-case --newest --oldest --older= --parent= --session= --terminal= --euid= --uid= --exact --runstates=
  --cgroup= -F=file --pidfile=file`;
const LIMITS =
  '--as --core --cpu --data --fsize --locks --memlock --msgqueue --nice --nofile --nproc --rss --rtprio --sigpending --stack';

/** procps, psmisc, sysstat and lsof. */
export const processes: Family = {
  programs: [
    { names: 'ps', does: 'lists processes', style: 'literal', safe: [{ operands: 'any*', check: checkPs }] },
    reader('pgrep', 'finds processes', PGREP, 'any?'),
    reader('pidof', 'finds processes', '-scxqwz -oS=', 'text+'),
    reader('pstree', 'lists processes', '-aAcghlnpsStTuUwZ -H= --arguments --show-pids --show-parents --long', 'text?'),
    reader('pmap', "shows a process's memory map", '-xXdqp --extended', 'number+'),
    reader('pwdx', "shows a process's folder", '', 'number+'),
    {
      names: 'top',
      does: 'lists processes',
      safe: [
        {
          flags: '-bcHiS1 -dEenpUu= -o=any -w=? --batch-mode --iterations= --delay= --pid=',
          needs: '-b --batch-mode',
          operands: 'number?',
        },
        // macOS has -stats and -pid, which read here as -s and -p with a value, followed by an operand.
        { flags: '-FRSu -lnpsU= -oO=any', needs: '-l', operands: 'text*' },
        // With no screen it would fail or never end, so it prints one page.
        {
          flags: '-cHiS1 -dEenpUu= -o=any',
          start: (head, rest) => [
            ...head,
            ...(process.platform === 'darwin' ? ['-l', '1'] : ['-b', '-n', '1']),
            ...rest,
          ],
        },
      ],
    },
    reader(
      'free',
      'shows memory',
      '-bkmghltwvL -sc= --bytes --kilo --mega --giga --kibi --mebi --gibi --human --si --lohi --total --wide --committed --seconds= --count=',
    ),
    reader(
      'vmstat',
      'shows memory and activity',
      '-afmnsdDwty -Sp= --active --stats --disk --slabs --wide --timestamp --unit=',
      'number? number?',
    ),
    reader('uptime', 'shows the load', '-ps --pretty --since'),
    reader('w', 'lists who is logged in', '-husfio', 'text?'),
    reader('slabtop', "shows the kernel's caches", '-o -sd= --once --sort='),
    reader('iostat', 'shows disk activity', '-cdhkmNstxyzHpCIKTU -gjonw= --compact --dec= --human --pretty', 'text*'),
    reader('mpstat', 'shows CPU activity', '-AnTu -INPo= --dec=', 'number? number?'),
    reader('pidstat', 'shows activity by process', '-dHhIlRrstUuvw -CGpT= --dec= --human', 'text*'),
    reader('nfsiostat cifsiostat tapestat numastat', 'shows activity', '-adhkmnpstvz', 'text*'),
    {
      names: 'sadf',
      does: 'shows recorded activity',
      style: 'literal',
      // The words after `--` are sar's.
      kinds: {
        word: (value, call) =>
          /^-(?:[ABbCdeFHhjnPpqrSsTtUuvWwx]*|-|\d+)$/.test(value) || !value.startsWith('-')
            ? readsContent(value, call)
            : { tier: 'unknown', reason: `${value} is not a listed option of sadf. Use sar.` },
      },
      safe: [{ operands: 'word*' }],
    },
    reader('lsfd', 'lists open files', '-Jlnr -opQ= -i=? --pid= --output= --json --filter= --summary=?'),
    reader('getpcaps', "shows a process's capabilities", '', 'number+'),
    reader('smem', 'shows memory by process', '-akmprtuw -cPsU='),
    {
      names: 'sar',
      does: 'shows recorded activity',
      safe: [
        {
          flags: '-#ABbCdFHhIpqrStuvWwxyz -ijmnP= -se=? -f=?file --dec= --dev= --fs= --iface= --human --pretty',
          operands: 'file*',
        },
      ],
      confirm: [
        { when: '-o', does: 'writes a file', grants: ['workspace-write'], writes: optionValues('-o', '--output') },
      ],
    },
    {
      names: 'lsof',
      does: 'lists open files',
      kinds: { selector: lsofSelector },
      // An option's value may be the next word or absent, so a detached one counts as an operand.
      safe: [{ flags: '-abEKlnNPQRtUvVwX -cdpu= -FgLorsST=? -i=?selector', operands: 'selector*' }],
    },
    {
      names: 'fuser',
      does: 'finds who uses a file or a port',
      safe: [{ flags: '-acfmMsuv46 -n= --verbose --mount --user', operands: 'path+' }],
      confirm: [{ when: '-k --kill', does: 'signals the processes that use a file or a port' }],
    },
    {
      names: 'prlimit',
      does: "shows a process's limits",
      safe: [{ flags: `-n -po= --pid= --output= --noheadings --raw ${LIMITS}` }],
      confirm: [{ does: 'changes limits or runs a command', runs: true }],
    },
    {
      names: 'taskset chrt',
      does: "shows a process's scheduling",
      style: 'posix',
      safe: [{ flags: '-acp --pid --cpu-list', needs: '-p --pid', operands: 'number' }],
      confirm: [{ does: 'changes scheduling or runs a command', runs: true }],
    },
    {
      names: 'kill',
      does: 'lists signals',
      style: 'posix',
      safe: [{ flags: '-lL', needs: '-lL', operands: 'signal?' }],
      kinds: { signal: /^\w+$/ },
      dangerous: [{ applies: signalsEveryone, does: 'signals init, or every process' }],
      confirm: [{ does: 'signals processes' }],
    },
    {
      names: 'pkill killall',
      dangerous: [
        {
          matching: /(?:^| )(?:\.\*?|init|systemd|launchd|sshd?|-[uU] ?\S+)$|^-\S+$/,
          does: 'signals processes that the host or the login depends on',
        },
      ],
      confirm: [{ does: 'signals every process that matches' }],
    },
    asks('renice', "changes a process's priority"),
    asks(
      'strace ltrace perf bpftrace dtrace dtruss gdb lldb pstack jstack jmap jcmd py-spy sample spindump',
      'attaches to processes or runs one',
      { runs: true },
    ),
    {
      names: 'iotop',
      confirm: [{ when: '-b --batch', does: 'needs rights that the sandbox withholds' }],
      instead: 'It needs a screen. Use pidstat -d 1 3.',
    },
    {
      names: 'htop btop atop iftop nethogs glances nmon',
      instead: 'It needs a screen. Use top -b -n 1, pidstat -d 1 3 or sar -n DEV 1 3.',
    },
  ],
  examples: {
    safe: `
      ps aux --sort=-rss | head
      ps -eo pid,etime,cmd
      ps -aux
      ps -fu deploy
      top -bn1
      lsof -nP -i :80 +c 0
      sar -n DEV 1 2
      taskset -cp 12`,
    confirm: `
      kill 123
      kill -1 123
      pkill -f worker
      fuser -k 3000/tcp
      lsof -i @example.com
      taskset -p 3 12`,
    dangerous: `
      ps e
      ps -axe
      ps -ue
      ps -Eww
      kill -9 -1
      killall sshd
      strace -f rm -rf x`,
    unknown: `
      pidstat -e ./x
      lsof +m
      htop`,
  },
};

function lsofSelector(value: string, call: Call): Objection | undefined {
  if (value.startsWith('+')) {
    return /^\+(?:[cL]\d*|[dDEw]|f[gG]?)$/.test(value)
      ? undefined
      : { tier: 'unknown', reason: `${value} is not a listed option of lsof. Leave it out.` };
  }
  const host = /^[46]?(?:tcp|udp)?@([^:]+)/i.exec(value)?.[1];
  return host === undefined ? readsMetadata(value, call) : looksUpHost(host, call);
}

/** The first word may be a signal, as in `kill -1 123`. */
function signalsEveryone(args: string[]): boolean {
  const targets = args.slice(/^-[sn]$/.test(args[0] ?? '') ? 2 : Number(args[0]?.startsWith('-') && args.length > 1));
  return targets.some((target) => /^(?:-?1|0)$/.test(target));
}
