const SIGNS: [link: string, sign: RegExp][] = [
  ['errno:ENOSPC', /no space left on device|ENOSPC|disk (?:is )?full/i],
  ['errno:EROFS', /read-only file ?system|EROFS/i],
  ['errno:EMFILE', /too many open files|E[MN]FILE/i],
  ['errno:ENOMEM', /cannot allocate memory|ENOMEM|out of memory|oom-kill/i],
  [
    'errno:EAGAIN',
    /fork.{0,40}(?:resource temporarily unavailable|EAGAIN)|(?:unable to|can't|cannot) (?:create|start).{0,20} thread/i,
  ],
  ['errno:EADDRNOTAVAIL', /cannot assign requested address|EADDRNOTAVAIL/i],
  ['errno:ENETUNREACH', /network is unreachable|ENETUNREACH/i],
  ['errno:EAI_AGAIN', /failure in name resolution|EAI_AGAIN/i],
  ['conntrack', /nf_conntrack: table full/],
];

/** Ties a failure to the exhausted resource that its own words name. */
export function errorLinks(lines: readonly string[]): string[] {
  return SIGNS.filter(([, sign]) => lines.some((line) => sign.test(line))).map(([link]) => link);
}

/** The rules that report a program's failure, which an exhausted resource may account for. */
export const FAILURES = ['unit.failed', 'unit.restart-loop', 'container.down', 'logs.errors'];
