const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?`;
const STAMP = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]${CLOCK}(?:Z| ?[+-]\d\d:?\d\d| UTC)?`;

const PREFIXES = [
  String.raw`(?:[^\t]{1,120}\t[^\t]{1,120}\t)?${STAMP}(?: \d\d[OE][ +]|:? |$)`, // GitHub Actions and `gh run view`, GitLab
  String.raw`\[(?:\w{1,12} )?(?:${STAMP}|${CLOCK})\]:?(?: |$)`, // Jenkins, Taskcluster
  String.raw`${CLOCK}(?: |$)`,
  String.raw`[A-Z][a-z]{2} [ \d]\d ${CLOCK} \S{1,64} `, // syslog
  String.raw`\[ {0,5}\d{1,8}(?:\.\d{1,6}|s)\] `, // the kernel, Open Build Service
  String.raw`#\d{1,3} \d{1,5}\.\d{1,3}(?: |$)`, // BuildKit
  String.raw`\d{1,4}\.\d{1,3} (?=[A-Za-z/.]|  )`, // BuildKit's recap of the failed step
  String.raw`DEBUG util\.py:\d{1,5}: {1,2}|BUILDSTDERR: `, // mock
  String.raw`[a-z][\w.-]{0,60}[-_]\d{1,2} {1,30}\| `, // Compose
  String.raw`[@\w][\w/.-]{0,60}:(?:build|test|lint|typecheck|dev): `, // Turborepo
  String.raw`##\[error\]|::error(?: [^:]{0,200})?::`,
  String.raw`\d{1,3}>(?=[A-Za-z.])`, // MSBuild
];
const PREFIX = new RegExp(`^(?:${PREFIXES.join('|')}){1,4}`);

/** A line without what a CI system or a log collector put in front of it. Its own indentation stays. */
export function withoutPrefix(text: string): string {
  const prefix = PREFIX.exec(text);
  return prefix ? text.slice(prefix[0].length) : text;
}
