const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d+)?`;
const STAMP = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]${CLOCK}(?:Z| ?[+-]\d\d:?\d\d| UTC)?`;
const HAS_CLOCK = /:\d\d:\d\d/;
const HAS_DIGIT_FIRST = /^[#[]? *\d/;
const MAX_LAYERS = 4;

/** Each pattern has a cheap test before it, so that an output with no prefixes does not pay to compile them. */
const PREFIXES: readonly (readonly [hint: RegExp | string, prefix: RegExp])[] = [
  // GitHub Actions and `gh run view`, GitLab, and most programs' own logs
  [HAS_CLOCK, new RegExp(String.raw`^(?:[^\t]+\t[^\t]+\t)?${STAMP}(?: \d\d[OE][ +]| - |:? |$)`)],
  // Jenkins, Taskcluster
  [HAS_CLOCK, new RegExp(String.raw`^(?:\[(?:\w+ )?(?:${STAMP}|${CLOCK})\]:?|${CLOCK})(?: |$)`)],
  // syslog
  [HAS_CLOCK, new RegExp(String.raw`^[A-Z][a-z]{2} [ \d]\d ${CLOCK} \S+ (?:(?!systemd\[)[\w.-]+\[\d+\]: )?`)],
  // The kernel, Open Build Service, MSBuild
  [HAS_DIGIT_FIRST, /^(?:\[ *\d+(?:\.\d+|s)\] |\d+>(?=[A-Za-z.]))/],
  // BuildKit, and its recap of the failed step
  [HAS_DIGIT_FIRST, /^(?:#\d+ \d+\.\d+(?: |$)|(?:\d\.\d{3}|\d\d\.\d\d|\d{3,4}\.\d) (?=[A-Za-z/.]| {2}))/],
  // mock
  ['DEBUG util', /^DEBUG util\.py:\d+: {1,2}/],
  ['BUILDSTDERR', /^BUILDSTDERR: /],
  // Compose
  [' | ', /^[a-z][\w.-]*[-_]\d+ +\| /],
  // The members of a Python exception group
  [' | ', /^ {4,12}\| (?=Traceback \(| {2}File "|[\w.]+(?:Error|Exception)(?::|$))/],
  // Turborepo, pnpm
  [/(?:build|test|lint|typecheck): /, /^[@\w][\w/.-]*[: ](?:build|test|lint|typecheck): /],
  // A C compiler under a Rust build script
  ['cargo:warning=', /^ *cargo:warning=/],
  ['##[error]', /^##\[error\]/],
  ['::error', /^::error(?: [^:]*)?::/],
  ['>> ', /^>> /],
];

/** A line without what a CI system or a log collector put in front of it. Its own indentation stays. */
export function withoutPrefix(text: string): string {
  let rest = text;
  for (let layer = 0; layer < MAX_LAYERS; layer++) {
    const line = rest;
    const found = PREFIXES.find(
      ([hint, prefix]) => (typeof hint === 'string' ? line.includes(hint) : hint.test(line)) && prefix.test(line),
    );
    if (!found) break;
    rest = line.replace(found[1], '');
  }
  return rest;
}
