import { isPlainlyHere } from './named-host.ts';

const NAME = String.raw`[a-z\d][a-z\d.-]{0,252}(?<![.-])(?::\d{1,5})?(?![\w-])`;
const ADDRESS = /^\d{1,3}(?:\.\d{1,3}){3}$/;
const DOMAIN = /^[a-z].*\.(?:com|net|org|io|cloud|example|internal|local|localdomain|lan|corp)$/i;
const NUMBERED = /^[a-z][^.]*\d[^.]*(?:\.[a-z][a-z\d-]*){0,9}$/i;
/** `web-1` and `db02`, but not `apache2` or `CVE-2026-1`. */
const SERIAL = /^[a-z][^.]*(?:-\d|\d\d)/;
const DEVICE_OR_PROTOCOL =
  /^(?:(?:[shv]d|xvd)[a-z]+|nvme|md|dm-|loop|eth|en[a-z]*|wl[a-z]*|bond|br|tun|wg|docker|cpu|core|gpu|ext|https?|ipv|tlsv?|v|p|[sk]|ec|x)\d/i;
const FILE_OR_UNIT = /\.(?:log|js|py|sh|conf|json|ya?ml|service|timer|socket|mount)$/i;

const isQualified = (name: string): boolean => ADDRESS.test(name) || DOMAIN.test(name);
const isNumbered = (name: string): boolean =>
  NUMBERED.test(name) && !DEVICE_OR_PROTOCOL.test(name) && !FILE_OR_UNIT.test(name);
const isLikely = (name: string): boolean => isQualified(name) || isNumbered(name);
const isSerial = (name: string): boolean => isQualified(name) || (isNumbered(name) && SERIAL.test(name));

/** The less a phrase says that a host stands in it, the more the name itself must look like one. */
const PHRASES = (
  [
    [String.raw`\b(?:host|hostname|instance)[=:]["']?(${NAME})`, () => true],
    [String.raw`(?<![\w.-])(${NAME})(?<=:9100)`, () => true],
    [String.raw`\b(?:on|host|instance|node|server):? ["'\[]?(${NAME})`, isLikely],
    [String.raw`^\[(?:FIRING|RESOLVED).*?[ (](${NAME})(?<=:\d+)`, isLikely],
    [String.raw`(?<![\w./-])(${NAME}) (?:is )?(?:down|unreachable)\b`, isSerial],
    [String.raw`^(${NAME})[:/]`, isSerial],
  ] satisfies [string, (name: string) => boolean][]
).map(([pattern, fits]) => ({ pattern: new RegExp(pattern, 'gi'), fits }));

/**
 * Another host that an alert with no host label names in its words, as PagerDuty's usually do. A wrong guess costs
 * this host's evidence, and a missed name would pass that evidence off as the other's.
 */
export function hostInText(texts: readonly (string | undefined)[]): string | undefined {
  for (const text of texts) {
    for (const { pattern, fits } of PHRASES) {
      for (const [, name = ''] of text?.matchAll(pattern) ?? []) {
        if (isPlainlyHere(name)) return undefined;
        if (fits(name.replace(/:\d+$/, ''))) return name;
      }
    }
  }
  return undefined;
}
