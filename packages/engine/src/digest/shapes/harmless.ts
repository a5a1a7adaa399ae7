import type { Shape } from './shape.ts';

/** Lines that speak of errors without being one, and lines that take back the error before them. */
export const HARMLESS: readonly Shape[] = [
  ['excuse', 'ignor', /\(ignored\)$|\.\.\.ignoring$|[,;(] ?(?:ignoring|ignored)\)?\.?$/i],
  [
    'excuse',
    'retry|trying again|try again in',
    /(?<!not |after |stopped )\b(?:retrying|will retry|trying again|try again in \d|retry \d+(?:\/| of ))/i,
  ],
  [
    'excuse',
    'spurious|falling back|continuing|non-fatal',
    /spurious network|falling back|[,.;:(-] ?continuing\b|non-fatal/i,
  ],
  ['excuse', 'optional', /SKIPPING OPTIONAL DEPENDENCY|is an optional dependency|This module is OPTIONAL/i],

  // `|| true` under `set -x`
  ['excuse', '+ true|+ :', /^\+ (?:true|:)$/],
  [
    'command',
    '+ ',
    /^\+ (?!(?:exit|return|echo|printf|cat|tail|find|grep|rm|kill|true|false|test|set|expected)\b)[a-z/.][^\s=]*(?: |$)/,
  ],
  ['harmless', '+ ', /^\++ /],
  ['harmless', '', /^(?:> *)?\d* *\|(?: |$)/],
  [
    'harmless',
    'conftest.|configure:|cmtc_|cmaketmp|cmakescratch|meson-private',
    /conftest\.(?:c|cpp|o)\b|^configure:\d+: (?!error)|cmTC_|\/CMake(?:Tmp|Scratch)\/|meson-private\/tmp/,
  ],
  [
    'harmless',
    'error|fail|fatal|exception|missing|unknown|invalid',
    /^(?:\[[ \d%/]+\] +)?(?:Compiling|Checking|Download(?:ing|ed)|Installing|Unpacking|Setting up|Collecting|Building|Generating|Linking|[Cc]opying|[Cc]reating|inflating:|adding|Requirement already|CC|CXX) (?!.*(?:: |\bfailed\b|FAILED))/,
  ],
  ['harmless', 'cc |++ |clang ', /^(?:\[[\d/]+\] )?\S*(?:\bg?cc|[gc]\+\+|clang(?:\+\+)?) +-(?!.*: error: )/],
  ['harmless', 'more information|compilation terminated', /^For more information about|^compilation terminated/],
  [
    'harmless',
    'shell_session_update|debconf: |invoke-rc.d',
    /shell_session_update: command not found|^debconf: |^invoke-rc\.d: /,
  ],
  ['harmless', 'checking ', /^(?:configure:\d+: )?[Cc]hecking (?:for|if|whether|\S.*\.\.\. )/],
  ['harmless', 'error: usage', /^ERROR: usage: /],
  // An option in a program's help
  ['harmless', '', /^(?:-\w, )?--[a-z][\w-]*(?:[ =]\S+)? {2,}\w/],
  ['harmless', '-- ', /^-- (?!Configuring (?:incomplete|done)|Build files have)/],
  ['harmless', '', /^(?:Run-time dependency|Dependency|Program|Library|Has header|Header|Compiler for|Check usable) /],
  ['harmless', 'note:|help:', /^(?:= )?(?:note|help): (?!\S*ld: |.*undefined reference)|^\S+:\d+(?::\d+)?: note: /],
  ['harmless', 'echo |printf ', /^(?:echo |printf |(?:if|test|for|\[\[?) .*\b(?:echo|printf) )/],
  ['harmless', '[mirror]', /^\[MIRROR\] /],
  ['harmless', 'libtool: ', /^libtool: (?:compile|link|install|relink|finish): /],
  ['harmless', 'raise |throw |except |catch ', /^(?:> +)?(?:raise|throw|except|\}? ?catch) /],
  ['harmless', 'at ', /^at (?:async |new )?[\w$.<>/@[\] -]+ ?\(.*\)(?: ~?\[.*\]| \{)?$/],
  ['harmless', 'exception', /^(?:During handling of|The) (?:the )?above exception/],
  ['harmless', '=== ', /^=== (?:RUN|PAUSE|CONT|NAME)/],
  ['harmless', 'skip', /^(?:--- )?SKIP(?:PED)?\b|\bSKIPPED\b|\.\.\. skipped/],
  ['harmless', 'error|fail', /^(?:#|\/\/|\/\*|\* (?![A-Z]))\s?(?!\d+ |\s*(?:error|Error|fatal))/],

  [
    'promotion',
    'as error|-werror',
    /warnings being treated as errors|warnings found and -Werror|[Ww]arnings? treated as err/,
  ],
  ['promotion', 'too many warnings|style issues', /too many warnings|Code style issues found/],
  ['warning', 'warning', /^(?!error:|ERROR:)\S+ +warning(?: \w+|\[[\w-]+\])?[: ]|^\S+: \w*Warning: /],
  [
    'warning',
    'warn',
    /^(?:\[(?!error)[^\]]{1,30}\] ?|npm |CMake |(?!error:|fatal:)[\w./-]{1,80}: ?){0,2}\[?warn(?:ing)?\b/i,
  ],
  ['warning', 'w: |##[', /^W: |^##\[(?:warning|debug|notice)\]/],
];
