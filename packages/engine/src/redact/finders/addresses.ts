import { isIPv6 } from 'node:net';
import { forEachMatch, lineBefore, matchAt, type Finder } from '../span.ts';

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
// Each pattern starts at a character that the search can skip to, and looks back from there.
const IPV4 = new RegExp(
  String.raw`\.(?=\d{1,3}\.\d{1,3}\.\d)(?<=(?:^|[^\w.]|[^\d]\.|\\[nrt]|_)(${OCTET})\.)${OCTET}\.${OCTET}\.${OCTET}(?![A-Za-z\d])`,
  'g',
);
const NOT_PERSONAL = /^(?:127\.|0\.|255\.)/;
const PRIVATE = /^(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.)/;
const CALLED_A_VERSION = /(?:version|\bver|release|\brev|build|firmware|kernel|\.so)["']?[ :=.]{1,3}["']?$/i;
/** `pkg-1.2.3.4`, `pkg==1.2.3.4`, `Chrome/120.0.0.0` */
const BEFORE_A_VERSION = /(?:[A-Za-z][-_]|[=<>~!]= ?|(?:^|[ (])[A-Z][A-Za-z]+\/|[~^]|~> )$/;
/** `1.2.3.4-1ubuntu1`, `1.2.3.4.jar`, `1.3.6.1.4.1`. One more number may be a port, as tcpdump prints it. */
const AFTER_A_VERSION =
  /(?:[-+~](?!\d+\.\d+\.\d+\.\d|>)\w|\.(?:\d+\.\d|\d(?!\d)|(?:jar|tar|zip|gem|tgz|whl|dll|el\d|fc\d|Final|RELEASE)))/y;

export const findIpv4: Finder = (text, spans) => {
  forEachMatch(text, IPV4, (match) => {
    const [start, end] = [match.index - (match[1]?.length ?? 0), match.index + match[0].length];
    const address = text.slice(start, end);
    if (
      NOT_PERSONAL.test(address) ||
      isVersion(address, lineBefore(text, start, 16), matchAt(text, AFTER_A_VERSION, end))
    )
      return;
    spans.push({ start, end, kind: 'ipv4', personal: true });
  });
};

function isVersion(address: string, before: string, suffix: string): boolean {
  if (CALLED_A_VERSION.test(before)) return true;
  if (PRIVATE.test(address)) return false;
  // `rails (7.0.4.3)`, unlike `dns.google (8.8.8.8)`
  const followsAName = /(?:^|\s)[a-z][\w-]* \($/.test(before) && /^\d\.\d\d?\.\d\d?\.\d\d?$/.test(address);
  return suffix !== '' || followsAName || BEFORE_A_VERSION.test(before);
}

const IPV6_CORE = /:(?::(?<=(?:^|\W)[0-9a-f]{0,4}::)(?![0-9a-f]{0,4}[g-z_])|(?:[0-9a-f]{1,4}:){6}[0-9a-f])/gi;
const HEX_AND_COLONS = /[0-9a-f:]{1,48}/iy;

export const findIpv6: Finder = (text, spans) => {
  forEachMatch(text, IPV6_CORE, ({ index }) => {
    // Whole groups only: in `addr:2001:db8::1` the address starts after the label.
    const groupsBefore = /(?<!\w)(?:[0-9a-f]{1,4}:){0,6}[0-9a-f]{1,4}$/i.exec(lineBefore(text, index, 40))?.[0];
    const start = groupsBefore ? index - groupsBefore.length : index + 1;
    const run = matchAt(text, HEX_AND_COLONS, start);
    // A port or a sentence's colon may follow.
    const address = [run, run.replace(/:\d*$/, '')].find((candidate) => isIPv6(candidate));
    const isWhole = !/^(?:\w|\.\d+\.)/.test(text.slice(start + run.length, start + run.length + 5));
    // Every address in use starts with a group of four, which sets it apart from `::1`, `a::b` and fingerprints.
    if (address && isWhole && /^(?:[23][0-9a-f]{3}|f[c-e][0-9a-f]{2}):/i.test(address)) {
      spans.push({ start, end: start + address.length, kind: 'ipv6', personal: true });
    }
    return start + run.length;
  });
};

const EMAIL =
  /@(?<=(?:\\[nrt]|^|[^\w.%+\\-]|\\(?![nrt]))([\w.%+-]{1,64})@)(?:[A-Za-z0-9-]{1,63}\.){1,8}([A-Za-z]{2,24})(?![\w-])/g;
/** Units (`getty@tty1.service`) and files (`logo@2x.png`). */
const NOT_A_DOMAIN =
  /^(?:service|socket|timer|target|mount|path|slice|scope|device|swap|automount|png|jpe?g|svg|webp|gif|[cm]?js|ts|json|css|tgz|gz|patch|log|txt|conf|ya?ml|x|lock|node)$/;
/** The account that every git host uses, and the names of ssh's algorithms. */
const NOT_A_PERSON = /^git@|@(?:openssh\.com|libssh\.org)$/;

export const findEmails: Finder = (text, spans) => {
  forEachMatch(text, EMAIL, (match) => {
    const [start, end] = [match.index - (match[1]?.length ?? 0), match.index + match[0].length];
    if (NOT_A_DOMAIN.test(match[2] ?? '') || NOT_A_PERSON.test(text.slice(start, end))) return;
    spans.push({ start, end, kind: 'email', personal: true });
  });
};
