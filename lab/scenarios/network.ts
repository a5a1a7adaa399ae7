import type { Scenario } from '../scenario.ts';

export const networkFaults: Scenario[] = [
  {
    name: 'listen queue overflows',
    make: 'start gunicorn listen 8000 2; start clients knock 8000 30',
    finds: [{ rule: 'tcp.listen-overflow', culprit: 'gunicorn', says: 'port 8000' }],
  },
  {
    name: 'CLOSE_WAIT leak',
    make: 'start billing leak_connections 9000 60',
    finds: [{ rule: 'tcp.close-wait', culprit: 'billing', says: '60 are in CLOSE_WAIT' }],
  },
  {
    name: 'out of ephemeral ports',
    // This setting belongs to the box's network namespace.
    make: `echo 40000 40099 >/proc/sys/net/ipv4/ip_local_port_range; start redis serve 6379; start crawler knock 6379 100`,
    finds: [{ rule: 'tcp.ephemeral-ports', culprit: 'crawler', says: '127.0.0.1:6379' }],
  },
  {
    name: 'port taken',
    make: 'start old-api serve 3000',
    symptom: 'listen EADDRINUSE: address already in use :::3000',
    finds: [{ rule: 'port.taken', culprit: 'old-api' }],
  },
  {
    name: 'no default route',
    make: 'interface',
    finds: [{ rule: 'network.no-route', culprit: 'eth0' }],
  },
  {
    name: 'no resolver',
    make: 'interface; ip route add default via 192.0.2.1; echo "nameserver 127.0.0.53" >/etc/resolv.conf',
    finds: [{ rule: 'network.no-resolver', culprit: '/etc/resolv.conf' }],
  },
];
