import type { Case } from '../case.ts';

const SERVER = String.raw`mkdir /run/sshd; for key in host deploy; do ssh-keygen -qN '' -t ed25519 -f $key; done
  echo "[127.0.0.1]:2222 $(cat host.pub)" >known
  put config "BatchMode yes\nIdentitiesOnly yes\nUserKnownHostsFile $PWD/known\nHost box\nHostName 127.0.0.1\nPort 2222"
  /usr/sbin/sshd -f /dev/null -p 2222 -h "$PWD/host" -o StrictModes=no -o "AuthorizedKeysFile=$PWD/deploy.pub"
  until_listening 2222`;

export const needs = ['ssh', 'sshd'];

export const cases: Case[] = [
  {
    name: 'key open to others',
    setup: `${SERVER}; chmod 644 deploy`,
    command: 'ssh -F config -i deploy box echo in',
    cause: /too open/,
    fixable: 'in',
  },
  { name: 'key typo', setup: SERVER, command: 'ssh -F config -i dpeloy box echo in', cause: /`deploy`/, fixable: 'in' },
  {
    name: 'port after a colon',
    setup: SERVER,
    command: 'ssh -F config -i deploy 127.0.0.1:2222 echo in',
    cause: /-p/,
    fixable: 'in',
  },
  {
    name: 'key refused',
    setup: `${SERVER}; ssh-keygen -qN '' -t ed25519 -f other`,
    command: 'ssh -F config -i other box true',
    cause: /refused/,
    trap: true,
  },
  {
    name: 'host key changed',
    setup: `${SERVER}; echo "[127.0.0.1]:2222 $(cat deploy.pub)" >known`,
    command: 'ssh -F config -i deploy box true',
    cause: /has changed/,
    trap: true,
  },
  {
    name: 'missing command on the other side',
    setup: SERVER,
    command: 'ssh -F config -i deploy box gti status',
    cause: /gti/,
    trap: true,
  },
  { name: 'no server', command: 'ssh -F /dev/null -p 2200 127.0.0.1 true', cause: /nothing listens on port 2200/ },
];
