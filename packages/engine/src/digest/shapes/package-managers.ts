import type { Shape } from './shape.ts';

export const PACKAGE_MANAGERS: readonly Shape[] = [
  ['success', 'successfully ', /^Successfully (?:installed|built|tagged) /],
  ['success', 'added |complete!', /^added \d+ packages?\b|^Complete!$|^Bundle complete!/],

  [
    'diagnostic',
    'npm err',
    /^npm (?:ERR!|error) (?:ERESOLVE |notarget No |404 +(?:Not Found|'\S+' is not)|[Mm]issing script)/,
  ],
  [
    'diagnostic',
    'npm err',
    /^npm (?:ERR!|error) (?:enoent (?:ENOENT|Could)|(?:The )?`npm ci` (?:command )?can|notsup (?:Required|Unsupported)|network request|JSON\.parse \w|40[13] 40)/,
  ],
  [
    'diagnostic',
    'npm err',
    /^npm (?:ERR!|error) (?:.{0,300}: (?:fatal )?error(?: \w+)?: |Error: E[A-Z]+|engine Unsupported|request to )/,
  ],
  [
    'exception',
    'npm err|gyp err',
    /^(?:npm (?:ERR!|error) )?(?:gyp ERR! stack |npm (?:ERR!|error) )\w*Error: (?!`|Command failed)/,
  ],
  [
    'error',
    'npm err',
    /^npm (?:ERR!|error) (?:sh: |Could not resolve|Missing: |Invalid: |need auth|Unable to|Invalid |fatal: |[\w/]+: .*(?:not found|No such file))/,
  ],
  [
    'complaint',
    'npm err',
    /^npm (?:ERR!|error) (?:code E(?!LIFECYCLE)|(?!code|errno|path|command|A complete|Failed at|Exit status|This is|Test failed|Lifecycle|workspace|location|gyp|\S+@\S+ )[A-Z])/,
  ],
  ['verdict', 'npm err', /^npm (?:ERR!|error) (?:code |command failed|Failed at|Test failed|Lifecycle script)/],
  ['harmless', 'npm err|gyp err', /^(?:npm (?:ERR!|error)|gyp ERR!)(?: |$)/],
  [
    'verdict',
    'elifecycle|command failed',
    /^ELIFECYCLE |^error Command failed(?: with|\.)|^(?:Error: )?Command failed with exit/,
  ],
  ['verdict', 'err_pnpm', /^ERR_PNPM_RECURSIVE/],
  ['diagnostic', 'err_pnpm', /^\[?ERR_PNPM_\w+/],
  ['diagnostic', 'error', /^error (?:An unexpected error occurred|Couldn't find|Your lockfile|\S+: The engine)/],
  ['error', 'yn00', /YN00(?:01|09|18|27|28|35|41|82): /],

  [
    'diagnostic',
    'error: ',
    /^ERROR: (?:Could not (?:find a version|install packages|open req)|Cannot install|Invalid requirement)/,
  ],
  ['diagnostic', 'error: ', /^ERROR: (?:Package .* requires a different|THESE PACKAGES)|^error: externally-managed/],
  ['exception', 'no matching dist', /^ERROR: No matching distribution/],
  ['warning', 'dependency resolver', /^ERROR: pip's dependency resolver does not/],
  [
    'verdict',
    'error: ',
    /^error: (?:subprocess-exited|metadata-generation|legacy-install|failed-wheel|command '.*' failed with exit)/,
  ],
  [
    'verdict',
    'error: ',
    /^ERROR: (?:Failed (?:building|to build)|Could not build wheels|Command errored out|InvocationError)/,
  ],
  [
    'verdict',
    'did not run|encountered error|failed to build',
    /^× (?:.* did not run successfully|Encountered error)|^Failed to build \S+$/,
  ],
  ['diagnostic', 'no solution|solving failed', /^× No solution found|version solving failed/],

  [
    'diagnostic',
    'e: ',
    /^E: (?:Unable to (?:locate|acquire)|Package .* has no|Could not (?:get|open) lock|Failed to fetch|Version |The repo)/,
  ],
  ['diagnostic', 'depends: ', /^(?:\S+ : )?(?:Pre-?)?Depends: .{1,200} but (?:it is not|\S+ is (?:to be|not))/],
  ['diagnostic', 'unsat-|trying to overwrite', /^unsat-(?:dependency|conflict): \S|^trying to overwrite /],
  [
    'verdict',
    'e: ',
    /^E: (?:Sub-process \S+ returned an error|Unable to (?:correct problems|fetch some)|Some index files)/,
  ],
  ['error', 'dpkg: error', /^dpkg: error processing .*:$/, 'heading'],
  ['diagnostic', 'nothing provides', /nothing provides \S/],
  [
    'diagnostic',
    'no match|is needed by',
    /^No match(?:ing package to install| for argument): |^\S.* is needed by \S+$/,
  ],
  ['exception', 'problem', /^Problem(?: \d+)?: /],
  [
    'verdict',
    'error: ',
    /^error: Failed build dependencies|^Error: (?:Unable to find a match|Some packages could not)/,
  ],

  ['diagnostic', 'error: ', /^error: (?:no matching package|failed to select a version|package .* cannot be built)/],
  [
    'diagnostic',
    'go.sum|no required module|go: ',
    /missing go\.sum entry|no required module provides|^go: .*(?:unknown revision|invalid version|requires go|not found|needed)/,
  ],
  ['diagnostic', 'could not find', /^(?:Could not find gem|Bundler could not find compatible)/],
];
