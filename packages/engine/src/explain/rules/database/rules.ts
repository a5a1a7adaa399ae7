import { dirname } from 'node:path';
import type { ErrorRule, PatternRule } from '@aic/plugin-sdk';
import { processName } from '../advice/prose.ts';
import { findOption } from '../advice/words.ts';
import { startService } from '../systemd/start-service.ts';

const POSTGRES = ['psql', 'pg_dump', 'pg_restore', 'createdb'];
const MYSQL = ['mysql', 'mariadb', 'mysqldump'];

const noSocket: PatternRule = {
  id: 'database.no-socket',
  programs: [...POSTGRES, ...MYSQL],
  pattern:
    /connection to server on socket "(.+)" failed: (?:No such file|Connection refused)|Can't connect to local (?:\w+ )?server through socket '(.+)' \((?:2|111)\)/,
  async explain({ first: socket }, failure) {
    const { command, local, machine, replace, retryAfter, sh } = failure;
    const isPostgres = socket.includes('.s.PGSQL.');
    const cause = `No ${isPostgres ? 'PostgreSQL' : 'MySQL'} server is listening on the socket ${socket}`;
    if (!local) return { cause: `${cause}.` };
    const [other, rival] = machine
      .list(dirname(socket))
      .flatMap((name) => (socket.endsWith(name) ? [] : (/^\.s\.PGSQL\.(\d+)$/.exec(name)?.[1] ?? [])));
    const name = findOption(command, /^(?:-p|--port)/) ? undefined : command?.name;
    if (other !== undefined && rival === undefined)
      return {
        cause: `${cause}, but there is one for port ${other}.`,
        fixes: [{ command: replace(name, sh`${name} -p ${other}`), why: `Use port ${other}.` }],
      };
    const server = (await machine.processes())?.find((process) =>
      (isPostgres ? /^postgres$/ : /^(?:mysqld|mariadbd)$/).test(process.name),
    );
    if (server)
      return {
        cause: `${cause}. ${processName(server)} is running, so it listens elsewhere, perhaps on TCP or in a container.`,
      };
    const start = isPostgres
      ? startService(failure, 'postgresql')
      : startService(failure, 'mysql', 'mariadb', 'mysqld');
    return {
      cause: `${cause}: the server is not running.`,
      fixes: [{ command: /^(?:\/var)?\/run\//.test(socket) ? retryAfter(start) : undefined, why: 'Start it.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'psql app',
        output: 'psql: error: connection to server on socket "run/.s.PGSQL.5432" failed: No such file or directory',
        files: { 'run/.s.PGSQL.5433': '' },
        fix: 'psql -p 5433 app',
      },
      {
        command: 'mysql',
        output: "ERROR 2002 (HY000): Can't connect to local server through socket 'a.sock' (2)",
        machine: { processes: () => Promise.resolve([]) },
        cause: 'not running',
      },
    ],
    quiet: [
      {
        output:
          'psql: error: connection to server on socket "run/.s.PGSQL.5432" failed: FATAL:  the database system is starting up',
      },
    ],
  },
};

const REFUSALS: [wording: RegExp, cause: (name: string) => string][] = [
  [
    /FATAL: +role "(.+)" does not exist/,
    (name) => `The server is up, but the role \`${name}\` does not exist. Name another with -U, or create it.`,
  ],
  [
    /FATAL: +database "(.+)" does not exist|Unknown database '(.+)'/,
    (name) => `The server is up, but the database \`${name}\` does not exist.`,
  ],
  [
    /FATAL: +password authentication failed for user "(.+)"/,
    (name) =>
      `The server is up, but password authentication failed for \`${name}\`: the password is wrong, or there is no such role.`,
  ],
  [
    /FATAL: +Peer authentication failed for user "(.+)"/,
    (name) =>
      `Peer authentication failed: on its socket, the server lets only the system user \`${name}\` be that role. With \`-h localhost\` it may take a password.`,
  ],
  [
    /FATAL: +no pg_hba\.conf entry for host "(.+?)"/,
    (name) => `The server is up, but no line of its pg_hba.conf admits this user and database from ${name}.`,
  ],
  [
    /^ERROR 1(?:045|698) .*Access denied for user '(.+?)'/,
    (name) =>
      `The server is up, but denied access to \`${name}\`: the password is wrong or missing, or the account is not for this host.`,
  ],
];

const loginRefused: PatternRule = {
  id: 'database.login-refused',
  programs: [...POSTGRES, ...MYSQL],
  pattern: REFUSALS.map(([wording]) => wording),
  explain({ first: name, text }) {
    const cause = REFUSALS.find(([wording]) => wording.test(text))?.[1](name);
    return cause === undefined ? undefined : { cause };
  },
  examples: {
    fires: [
      {
        command: 'psql',
        output: 'psql: error: connection to server failed: FATAL:  role "kim" does not exist',
        cause: '-U',
      },
    ],
    quiet: [{ output: 'ERROR:  role "kim" does not exist' }],
  },
};

export const rules: ErrorRule[] = [noSocket, loginRefused];
