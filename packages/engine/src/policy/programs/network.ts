import type { Call } from '../call.ts';
import { looksUpHost } from '../checks/hosts.ts';
import { asks, reader, type Family, type Objection } from '../rule.ts';

const SS = `-nraloempTisbEZz460tMSudwxHO -fA= --numeric --resolve --all --listening --options --extended --memory --processes
  --threads --info --summary --tos --cgroup --ipv4 --ipv6 --packet --tcp --udp --raw --unix --sctp --no-header --oneline
  --family= --query=`;
const NETSTAT = `-aAbcdeFgilLmMnNoprstuvwWx46 -fI= --all --listening --numeric --programs --program --route --interfaces --statistics
  --tcp --udp --unix --inet --inet6 --extend --timers --wide`;
const IP = `-4 -6 -0 -s -stats -statistics -d -details -br -brief -j -json -p -pretty -o -oneline -c -color -h -human -N -Numeric
  -t -ts -f= -family= --brief --json --color --stats --details --oneline`;
const IP_OBJECTS =
  'a|ad|add|addr|address|l|li|link|r|ro|rou|route|n|ne|nei|neigh|neighbor|neighbour|ru|rule|maddr|maddress|mroute|tunnel|tuntap|netns|netconf|nexthop|ntable|addrlabel|tcp_metrics|vrf|stats';
const FIREWALL = 'reads or changes the firewall, with rights that the sandbox withholds';

/** This host's interfaces, routes, sockets and firewall. */
export const network: Family = {
  programs: [
    {
      names: 'ss',
      does: 'lists sockets',
      safe: [{ flags: SS, operands: 'any*', check: ssFilter }],
      dangerous: [{ when: '-K --kill', does: 'cuts live connections' }],
    },
    reader('netstat', 'lists sockets and counters', NETSTAT, 'text*'),
    {
      names: 'ip',
      does: 'shows the network configuration',
      style: 'words',
      leading: IP,
      safe: [
        // Any prefix is a verb to ip, and `s` is "set" for a link: only unmistakable ones are listed.
        {
          verbs: `${IP_OBJECTS} show|sho|sh|list|lst|ls, r|ro|route get|g, a|addr|address|r|ro|route|n|neigh s|l`,
          operands: 'text*',
        },
        { verbs: `${IP_OBJECTS}|monitor` },
      ],
      dangerous: [{ matching: /\b(?:flush|xfrm)\b/, does: 'can cut the host off, or show its keys' }],
      confirm: [{ verbs: IP_OBJECTS, does: 'changes the network configuration', runs: true }],
    },
    {
      names: 'tc bridge',
      does: 'shows the network configuration',
      style: 'words',
      leading: `${IP} -g -graph`,
      safe: [
        { verbs: 'qdisc|class|filter|link|fdb|vlan|mdb show|list|ls', operands: 'text*' },
        { verbs: 'qdisc|class|filter|link|fdb|vlan|mdb' },
      ],
      confirm: [{ does: 'changes the network configuration', runs: true }],
    },
    // Without -s it would save its counters, and the next call by the user would show only the difference.
    {
      names: 'nstat',
      does: 'shows network counters',
      safe: [
        { flags: '-ajpsz --zeros --ignore --json', operands: 'text*', start: (head, rest) => [...head, '-s', ...rest] },
      ],
    },
    {
      names: 'ifconfig',
      does: 'shows interfaces',
      safe: [{ flags: '-aslvu', operands: 'text?' }],
      confirm: [{ does: 'changes an interface' }],
    },
    {
      names: 'route',
      does: 'shows routes',
      options: '-nev46',
      kinds: { address: /^(?:default|[\d.]+)$/ },
      safe: [{}, { verbs: 'get', operands: 'address' }],
      confirm: [{ does: 'changes routes' }],
    },
    {
      names: 'arp',
      does: 'lists neighbours',
      safe: [{ flags: '-aenv -i=' }],
      confirm: [{ does: 'changes or looks up neighbours' }],
    },
    {
      names: 'ethtool',
      does: 'describes an interface',
      safe: [
        {
          flags: '-acgiklmPST --statistics --driver --show-ring --show-features --show-offload --show-channels',
          operands: 'text',
        },
      ],
      confirm: [{ does: 'changes an interface' }],
    },
    {
      names: 'nmcli',
      does: 'shows the network configuration',
      grants: ['systemd'],
      options: '-tp -fg= --terse --active',
      safe: [
        { verbs: 'c|con|connection|d|dev|device show', operands: 'text*' },
        { verbs: 'd|dev|device|g|general status, c|con|connection|d|dev|device|g|general' },
        {},
      ],
      dangerous: [{ when: '-s --show-secrets', does: 'prints network passwords' }],
      confirm: [{ does: 'changes the network configuration' }],
    },
    {
      names: 'iptables ip6tables iptables-legacy iptables-nft conntrack',
      dangerous: [{ when: '-FXP --flush --delete-chain --policy', does: 'can open the host up or cut it off' }],
      confirm: [{ does: FIREWALL }],
    },
    {
      names: 'nft ufw firewall-cmd pfctl ipset ipvsadm',
      dangerous: [
        {
          matching: /\b(?:flush|reset|disable|destroy|panic-on)\b|^-[FdC]\b/,
          does: 'can open the host up or cut it off',
        },
      ],
      confirm: [{ does: FIREWALL }],
    },
    asks('iptables-save ip6tables-save fail2ban-client', FIREWALL),
    asks('tcpdump tshark', "captures other programs' traffic", { runs: true }),
    asks('ifup ifdown dhclient netplan', 'changes the network configuration'),
  ],
  examples: {
    safe: `
      ss -tulpn
      ss -tn state established '( dport = :443 )'
      ip -br a
      ip route get 10.0.0.1
      ifconfig eth0`,
    confirm: `
      ip link set eth0 up
      ip l s eth0 down
      ss dst example.com
      iptables -L -n
      ifconfig eth0 down`,
    dangerous: `
      ss -K dport = 22
      ip addr flush dev eth0
      ip netns exec a rm -rf x
      iptables -F`,
    unknown: `
      ss -D dump
      ip -batch commands`,
  },
};

function ssFilter(call: Call): Objection | undefined {
  const addresses = [...call.operands.join(' ').matchAll(/\b(?:dst|src)[ =]+(?:inet6?:)?([^\s:/)*]+)/g)];
  return addresses.map(([, address = '']) => looksUpHost(address, call)).find(Boolean);
}
