import type { Shape } from './shape.ts';

export const BUILD_TOOLS: readonly Shape[] = [
  ['success', 'config.status|configuring done', /^config\.status: creating|^-- Configuring done/],
  ['success', 'build targets in', /^Build targets in project/],
  ['success', 'succe', /^(?:\[INFO\] )?BUILD SUCCESS|^Build succeeded|[Cc]ompiled successfully/],
  ['success', 'finished ', /^Finished .*target\(s\) in /],

  ['verdict', '***', /^\S*make(?:\.exe)?(?:\[\d+\])?: \*\*\* (?:\[.*\] (?:Error \d|Deleting)|Waiting for|Deleting)/],
  ['diagnostic', '***', /^\S*make(?:\.exe)?(?:\[\d+\])?: \*\*\* [^[]|^\S+:\d+: \*\*\* /],
  ['error', '***', /^\S*make(?:\.exe)?(?:\[\d+\])?: \*\*\* \[/],
  ['verdict', 'fail|not remade', /: recipe for target .* failed|: Target .* not remade because/],
  ['verdict', 'failed: |ninja: ', /^FAILED: (?:\[code=\d+\] )?\S*[/.]|^FAILED: \S+$|^ninja: build stopped/],
  ['diagnostic', 'ninja: ', /^ninja: (?:error|fatal): /],
  ['diagnostic', 'cmake error', /^CMake Error(?: at| in| \(dev\))? .*:$/, 'heading'],
  ['diagnostic', 'cmake error', /^CMake Error/],
  ['verdict', 'configuring incomplete|step failed', /^-- Configuring incomplete|^CMake \w+ step failed/],
  ['diagnostic', 'configure: error', /^configure: error: (?!in [`'])/],
  ['verdict', 'configure: error', /^configure: error: in /],
  ['diagnostic', 'meson.', /^\S*meson\.\w+:\d+:\d+: ERROR: /],
  ['error', 'no package|was not found', /^No package '.*' found|^Package \S+ was not found in the pkg-config/],

  ['verdict', 'fail', /^(?:\[\w+\] )?BUILD FAIL(?:URE|ED)|^FAILURE: Build |^> Task \S+ FAILED|^Build FAILED/],
  ['verdict', 'fail', /^\[INFO\] .* FAILURE \[|^\*\* \w+ FAILED \*\*|^FAILED: Build did NOT|^Failed to compile/],
  [
    'verdict',
    'failed to execute goal',
    /Failed to execute goal .*(?:Compilation failure|There (?:are|were) test failures)/,
  ],
  [
    'verdict',
    '[error]',
    /^\[ERROR\](?:$| +(?:COMPILATION ERROR|Failures:|Errors:|-> \[Help|\[Help \d|To see the full|Re-run Maven))/,
  ],
  [
    'verdict',
    '[error]',
    /^\[ERROR\] +(?:For more information|After correcting|mvn <|Please refer to|See \S+ for the ind)/,
  ],
  ['exception', 'failed to execute goal', /^\[ERROR\] Failed to execute goal/],
  [
    'diagnostic',
    '[error]|[fatal]',
    /^\[(?:ERROR|FATAL)\] +(?:Non-(?:resolvable|parseable)|Plugin \S+ or one of|'[\w.]+' (?:for|is|must))/,
  ],
  [
    'verdict',
    'execution failed|failed; see|failing tests',
    /^Execution failed for task|^> (?:Compilation failed; see|There were failing)/,
  ],
  ['error', 'what went wrong', /^\* What went wrong:/, 'heading'],
  ['exception', 'could not ', /^> Could not (?:find|get|GET|determine|create|open)\b/],

  [
    'verdict',
    'error',
    /^error: (?:could not compile|aborting due to|build failed|(?:doc)?test failed|\d+ targets? failed)/i,
  ],
  ['verdict', 'error', /^error: (?:failed to run custom build|linking with|process didn't exit|[Rr]ecipe .* failed)/],
  ['verdict', 'failed', /^(?:task: )?Failed to run task|^The following build commands failed/],
];
