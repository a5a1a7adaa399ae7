import { forEachMatch, onLinesWith, type Finder } from '../span.ts';
import { isPlaceholder } from './secret-values.ts';

const WORD = String.raw`(?:"([^"\n]{1,512})"|'([^'\n]{1,512})'|([^\s"'-][^\s"']*))`;
const PIPED = String.raw`(?:"([^"\n]{1,512})"|'([^'\n]{1,512})'|([^\s"'|]{1,512}))`;
const ARGUMENTS = String.raw`\b[^\n|;&]{0,200}?\s`;

/** In each pattern, the group that matched is the secret. */
type Place = readonly [kind: string, pattern: RegExp];

const IN_URLS: readonly Place[] = [
  // The password runs to the last @, since people leave those unescaped. A port followed by a path is not one.
  ['url_password', /:\/\/[^\s:/?#"'[\]]{0,128}:(?!\d{1,5}[/?#,])(?:([^\s/"]{1,2048})|([^\s"@]{1,256}))@(?=[\w[$/-])/dg],
  ['url_password', /jdbc:oracle:\w{1,8}:\w{1,64}\/([^\s@]{1,256})@/dg],
  ['url_password', /:\/\/(?=[A-Za-z_-]{0,40}\d)([\w-]{24,256})@/dg],
];

const IN_COMMANDS: readonly Place[] = [
  ['authorization', /\b(?:Bearer|bearer) +((?=[A-Za-z._~+/-]{0,64}[\d=]|[\w.-]{24})[\w.~+/=-]{12,})/dg],
  ['url_password', /:(?<=[\s"'=]\w{1,64}:)([^\s"':]{1,128})@(?:tcp|unix)\(/dg],
  ['password', new RegExp(String.raw`(?:mysql|mariadb)[a-z-]{0,8}${ARGUMENTS}-p${WORD}`, 'dg')],
  [
    'password',
    new RegExp(
      String.raw`(?:sshpass|(?:docker|podman|registry|az) login|mongo(?:sh|dump|restore)?(?= -))${ARGUMENTS}-p ?${WORD}`,
      'dg',
    ),
  ],
  ['password', new RegExp(String.raw`redis-cli${ARGUMENTS}-a ${WORD}`, 'dg')],
  [
    'password',
    new RegExp(
      String.raw`curl${ARGUMENTS}(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])(?:"[^":\n]{0,128}:([^"\n]{1,512})"|'[^':\n]{0,128}:([^'\n]{1,512})'|[^\s:]{0,128}:([^\s"']+))`,
      'dg',
    ),
  ],
  ['cookie', new RegExp(String.raw`curl${ARGUMENTS}-b (?=["']?[\w.-]{1,64}=)${WORD}`, 'dg')],
  ['password', /(?:IDENTIFIED (?:WITH \w+ )?BY|identified by|PASSWORD|with password) '([^'\n]{1,512})'/dg],
  ['password', /(?:login \S{1,128} password|requirepass|masterauth|bindpw|set aws_secret_access_key) ([^\s"']{4,})/dg],
];

/** Programs that take a password as a flag's value, where the flag's name does not say so. */
const PASSWORD_FLAGS = [
  ['ldap(?:search|add|modify|delete|whoami|passwd)', '-w'],
  ['sqlcmd|unzip|zip', '-P'],
  ['keytool|jarsigner', '-(?:src|dest)?(?:store|key)pass'],
  ['gh secret set', '(?:-b|--body)'],
] as const;

const IN_RARER_COMMANDS: readonly Place[] = [
  ...PASSWORD_FLAGS.map(([programs, flag]): Place => [
    'password',
    new RegExp(String.raw`\b(?:${programs})${ARGUMENTS}${flag} ${WORD}`, 'dg'),
  ]),
  ['password', new RegExp(String.raw`sqlplus(?: -\w{1,8}){0,3} \w{1,64}/([^\s@"']+)`, 'dg')],
  ['password', new RegExp(String.raw`smbclient${ARGUMENTS}-U ?[^\s%]{1,128}%([^\s"']+)`, 'dg')],
  [
    'password',
    new RegExp(String.raw`htpasswd -[a-zA-Z]{0,4}b[a-zA-Z]{0,4}(?: [^\s|;&>]{1,256}){1,2} ([^\s|;&>]+)`, 'dg'),
  ],
  [
    'password',
    new RegExp(String.raw`echo (?:-n )?${PIPED} ?\|[^\n|;&]{0,200}?(?:--password-stdin|--with-token|sudo -S)`, 'dg'),
  ],
  ['password', /echo ["']?[\w.-]{1,64}:([^\n|]{1,256}?)["']? ?\| ?(?:sudo )?chpasswd/dg],
  ['password', /temporary password is generated for \S{1,128} (\S+)/dg],
  ['secret', new RegExp(String.raw`vault login (?![\w-]{1,32}=)${WORD}`, 'dg')],
  ['secret', new RegExp(String.raw`--from-literal(?<=create secret [^\n]{0,400})[= ][\w.-]{1,128}=${WORD}`, 'dg')],
  [
    'secret',
    new RegExp(
      String.raw`(?:git config|config set)(?: --?\w{1,16}){0,3} [\w./:@-]{0,128}(?:password|secret|token|api[_-]?key) ${WORD}`,
      'dgi',
    ),
  ],
];

const AFTER_NAMES: readonly Place[] = [
  // fish, csh, Apache and Dockerfiles set a variable with no equals sign.
  [
    'secret',
    new RegExp(
      String.raw`(?:set(?: -\w{1,4}){1,3}|setenv|SetEnv|ENV) \w{0,64}(?:PASSWORD|PASSWD|SECRET|TOKEN|(?:API|ACCESS|SECRET|PRIVATE)_KEY) +${WORD}`,
      'dg',
    ),
  ],
  [
    'secret',
    /(?:api|access|secret|unseal|license|private) key(?: \d| provided| \[[^\]\n]{0,40}\])?: ((?=[^\s\d]{0,64}\d)[\w+=-][\w+/=-]{11,})/dgi,
  ],
  // A plan's new value.
  ['secret', /(?:password|secret|token|_key) +=[^\n]{0,600}?" -> "([^"\n]{1,512})"/dg],
  ['secret', /X-(?:Amz|Goog)-Signature=(\w{16,})/dg],
  ['password', /(?:비밀번호|패스워드|암호) ?[:=] ?([!-~]{4,})/dg],
];

const findAfterNames = onLinesWith(
  /set -|setenv |SetEnv |ENV |-Signature=|[Kk]ey[ :]|-> "|비밀번호|패스워드|암호/g,
  finderOf(AFTER_NAMES),
);
const findInUrls = onLinesWith(/@/g, finderOf(IN_URLS));
const findInCommands = onLinesWith(
  /earer |@tcp\(|@unix\(|mysql|mariadb|sshpass|login |mongo|redis-cli|curl |IDENTIFIED|identified by|PASSWORD '|with password|requirepass|masterauth|bindpw|aws_secret/g,
  finderOf(IN_COMMANDS),
);

const findInRarerCommands = onLinesWith(
  /ldap|sqlcmd|sqlplus|zip |keytool|jarsigner|secret set|smbclient|[hc][th]passwd|-stdin|--with-token|sudo -S|temporary password|vault login|--from-literal|git config|config set/g,
  finderOf(IN_RARER_COMMANDS),
);

/** Secrets known by where they stand: in a URL, or after a particular program's flag. */
export const findPlacedSecrets: Finder = (text, spans) => {
  findInUrls(text, spans);
  findInCommands(text, spans);
  findInRarerCommands(text, spans);
  findAfterNames(text, spans);
};

function finderOf(places: readonly Place[]): Finder {
  return (text, spans) => {
    for (const [kind, pattern] of places) {
      forEachMatch(text, pattern, (match) => {
        const [start, end] = match.indices?.findLast(Boolean) ?? [0, 0];
        if (!isPlaceholder(text.slice(start, end))) spans.push({ start, end, kind });
        return end;
      });
    }
  };
}
