import type { Shape } from './shape.ts';

/** How programs die: exceptions, panics, sanitizers and signals. */
export const RUNTIMES: readonly Shape[] = [
  ['verdict', 'calledprocesserror', /^subprocess\.CalledProcessError: /],
  ['trace', 'traceback (', /^Traceback \(most recent call last\):$/],
  ['exception', 'exception in thread', /^Exception in thread "/],
  [
    'verdict',
    'virtual machine|fatal exception',
    /^Error: (?:Could not create the Java Virtual Machine|A fatal exception has occurred)/,
  ],
  ['exception', 'caused by', /^Caused by: [\w.$]+(?:Exception|Error|Throwable)\b/],
  [
    'exception',
    'error|exception',
    /^(?:Uncaught |Unhandled exception\. |\[cause\]: )?[\w.$:]*(?:[\w]Error|Exception)(?: \[\w+\])?(?::(?!:)|$| at \w+\.\w+:\d)/,
  ],
  [
    'exception',
    'error',
    /^Error(?: \[\w+\]: |: (?:E[A-Z]{3,}|Cannot find module|listen |connect |getaddrinfo |spawn ))/,
  ],
  ['exception', 'keyboardinterrupt', /^KeyboardInterrupt$/],
  ['exception', 'error)', /^\S+:\d+:in .*\([\w:]+Error\)$/],
  ['exception', 'fatal error|parse error', /^(?:PHP )?(?:Fatal|Parse) error: /],
  ['exception', '** (', /^\*\* \([\w.]+\) /],
  ['exception', 'panicked at', /^thread .* panicked at \S+:$/, 'heading'],
  ['exception', 'panicked at|overflowed its', /^thread .* (?:panicked at|has overflowed its stack)/],
  ['exception', 'assertion', /^(?=.* failed).*\b[Aa]ssertion\b|^[Aa]ssertion failed/],
  ['exception', 'terminate called', /^terminate called after throwing/, 'heading'],
  ['diagnostic', 'panic: |fatal error: ', /^(?:panic|fatal error): /],
  ['diagnostic', 'sanitizer|data race', /(?:ERROR|WARNING): \w+Sanitizer: |^WARNING: DATA RACE/],
  ['error', 'sanitizer', /^SUMMARY: \w+Sanitizer/],
  ['diagnostic', 'runtime error', /^\S+:\d+:\d+: runtime error: /],
  ['exception', 'invalid |definitely lost', /^==\d+== (?:Invalid (?:read|write|free)|.* are definitely lost)/],
  ['diagnostic', 'out of memory', /^FATAL ERROR: .*out of memory|Out of memory: Kill/],
  ['diagnostic', 'failed to start', /^APPLICATION FAILED TO START/],
  [
    'exception',
    'loading shared|symbol lookup|glibc',
    /error while loading shared libraries|symbol lookup error|version .GLIBC\S+ not found/,
  ],
  ['verdict', 'compilation errors|begin failed', /^Execution of \S+ aborted due to compilation errors|^BEGIN failed--/],
  ['harmless', 'trace-uncaught', /^\(Use `node --trace-uncaught/],
  ['exception', "can't locate", /^Can't locate \S+ in @INC/],
  [
    'exception',
    'double free|smashing|invalid pointer',
    /double free (?:or corruption|detected)|stack smashing detected|\(\): invalid pointer/,
  ],
  [
    'error',
    'segmentation fault|core dumped|bus error|illegal instr',
    /Segmentation fault|\(core dumped\)|Bus error|Illegal instruction/,
  ],
  ['error', 'killed|aborted', /^(?:\S+: (?:line \d+: )? *\d+ )?(?:Killed|Aborted)(?:$| {2})|OOMKilled/],
  ['verdict', 'exit status', /^exit status [1-9]\d*$/],
];
