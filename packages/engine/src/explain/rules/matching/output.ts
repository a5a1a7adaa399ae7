import type { Hit, Invocation, OutputLine } from '@aic/plugin-sdk';
import { isAdvice, isLastWord, isProgress, sharesFile, toolOf } from '../../../digest/text/speech.ts';
import { withoutPrefix } from '../../../digest/text/prefix.ts';
import { quotedLines, shownLines } from './quoted-lines.ts';

/** Patterns run on strangers' text, so both the lines and their length are bounded. */
const MAX_LINES = 400;
const MAX_LENGTH = 800;
/** A program that says more than this after an error has gone on working. */
const MAX_LATER_LINES = 6;

const TEST_REPORT =
  /^(?:\s*\d+ failing$|\s*not ok \d|\s*--- FAIL: |FAIL[:\s]|FAILED[ :]|test result: FAILED|Tests?:? +\d+ failed|=+ (?:FAILURES|.*\d+ failed)|\d+ failed\b|(?:E +)?AssertionError|\s*[✖✕✗●] |.*Tests run: \d+, Failures|\d+ examples?, [1-9]|.*assertion.* failed)/m;
const EXCUSED =
  /^\W*(?:[\w.-]+:? )?warn(?:ing)?\b|\[warn(?:ing)?\]|\(ignored\)|\b(?:retrying|will retry|falling back|non-fatal|as expected)\b|(?:^|[,;.(-] ?)(?:ignoring|continuing|skipping)\b/i;
/** A record below the level of a warning, or an aside. */
const REMARK =
  /^(?:\[?(?:info|debug|notice)\b[\]: ]|(?:[Nn]ote|[Hh]int): |(?:(?!ERROR)\S{1,40} +){0,3}\[?(?:INFO|DEBUG|NOTICE)\b)|\blevel"?[=:] ?"?(?:info|debug|warn)/;
/** An error of its own, whose text is only the program's data. */
const MISSING_KEY = /^KeyError: /;
const RECOVERED =
  /\b(?:retrying|succe(?:ss|eded)\w*|connected|recovered|fall(?:ing )?back|continuing|ignor(?:ed|ing)|skipp(?:ed|ing)|optional|done|ok)\b|Error \d+ \(ignored/i;
const ERROR =
  /\b(?:error|fatal|panic(?:ked)?|fail(?:ed|ure)|cannot|can't|could not|invalid|denied|refused|missing|not (?:found|set))\b|\w(?:Error|Exception)\b|No such file/i;

/** What follows an error without being a new one: frames, hints and the summaries of whatever ran the program. */
const AFTERMATH = new RegExp(
  [
    /^\s|^$|^[\]})^]|^(?:hint|note|help|usage|try|see|run|please|did you mean|for more)\b/,
    /^(?:g?make(?:\[\d+\])?: (?:\*\*\*|Leaving)|ninja: build stopped|npm (?:ERR!|error|notice)|ELIFECYCLE|info Visit)/,
    /^(?:error Command failed|exit status \d|Process completed with exit|ERROR: Job failed|Node\.js v\d|Emitted ')/,
    /^(?:Require stack:|- \/|Traceback \(most|During handling of|The above exception|compilation terminated|collect2: )/,
    /^Caused by: |^\[INFO\]|^\[ERROR\](?:$| To see| Re-run| For more| \[Help)|^APPLICATION FAILED TO START|^\*+$/,
    /^[=_!]{3,} |^ERROR \S+\.py\b|^ImportError while importing|^\d+ errors? in |^goroutine \d|^The above error/,
    /^Error: (?:Could not create the Java Virtual Machine|A fatal exception has occurred)/,
    /^(?:Host key verification failed|fish: $|error: failed to push|fatal: Could not read from remote|and the repository exists|\[nodemon\])/,
    /^(?:\w+ ){0,2}(?:failed|aborted|aborting|exiting|giving up)[.!]?$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

/**
 * Who wrote the output: the very program that a pattern was written for, which prints such a line only as it gives up;
 * some other tool that runs no code of the user's; or anyone.
 */
export type Voice = 'expected' | 'one-tool' | 'mixed';

/** The kept lines, and which of them made the command fail. */
export class Output {
  readonly text: string;
  readonly #lines: OutputLine[];
  readonly #top: OutputLine | undefined;
  readonly #quoted: Set<number>;

  constructor(lines: readonly OutputLine[], evidence: readonly OutputLine[], commands: readonly Invocation[]) {
    const isNearEvidence = (line: number): boolean => evidence.some((chosen) => Math.abs(chosen.line - line) <= 10);
    this.#lines = lines
      .filter(({ line }, index) => index >= lines.length - MAX_LINES || isNearEvidence(line))
      .map(({ line, text }) => ({ line, text: withoutPrefix(text.slice(0, MAX_LENGTH)).trimEnd() }));
    this.#top = this.#lines.find(({ line }) => line === evidence[0]?.line);
    this.#quoted = new Set([...quotedLines(this.#lines), ...shownLines(this.#lines, commands)]);
    this.text = this.#lines.map(({ text }) => text.slice(0, 200)).join('\n');
  }

  search(patterns: readonly RegExp[]): Hit[] {
    return this.#lines.flatMap((line) => {
      for (const pattern of patterns) {
        pattern.lastIndex = 0;
        const groups: (string | undefined)[] | undefined = pattern.exec(line.text)?.slice(1);
        if (!groups) continue;
        const [first = '', second = '', third = ''] = groups.filter((group) => group !== undefined);
        return [{ ...line, first, second, third }];
      }
      return [];
    });
  }

  /** The matching lines that made the command fail. `speaker` is the command's program. */
  decisive(patterns: readonly RegExp[], voice: Voice, speaker: string | undefined): Hit[] {
    const hits = this.search(patterns).filter(
      ({ line, text }) => ![EXCUSED, REMARK, MISSING_KEY].some((kind) => kind.test(text)) && !this.#quoted.has(line),
    );
    if (hits.length === 0 || TEST_REPORT.test(this.text)) return [];
    if (voice === 'expected') return hits;
    if (voice === 'mixed' && areUnrelated(hits)) return [];

    const matched = new Set(hits.map(({ line }) => line));
    const others = this.#lines.filter(
      ({ line, text }) =>
        !matched.has(line) &&
        !AFTERMATH.test(text) &&
        !(speaker !== undefined && text.split(/[: ]/, 1)[0] === speaker) &&
        !this.#quoted.has(line),
    );
    const top = this.#top;
    const rival = top && others.includes(top) && ERROR.test(top.text) && !EXCUSED.test(top.text) ? top : undefined;
    const rankedFirst = top === undefined || matched.has(top.line) || !others.includes(top);
    return hits.filter(({ line, text }) => {
      const earlier = others.findLast((other) => other.line < line);
      // After an error that the digest ranks higher, this one is a consequence, unless it is given as its reason.
      if (rival && rival.line < line && !(earlier === rival && /^\s|^Caused by/.test(text))) return false;
      const later = others.filter((other) => other.line > line).map((other) => other.text);
      if (later.length === 0) return true;
      if (later.length > MAX_LATER_LINES || later.some((other) => RECOVERED.test(other))) return false;
      if (voice === 'one-tool') return true;
      // Something else has spoken since a program's last word, so that program's end was not the command's.
      const belongs = (other: string): boolean => isProgress(other) || isAdvice(other) || sharesFile(text, other);
      if (isLastWord(text) && !later.every(belongs)) return false;
      return rankedFirst && !later.some((other) => ERROR.test(other));
    });
  }
}

/** Two tools failed alike over different files. Either may be the one that mattered. */
function areUnrelated(hits: readonly Hit[]): boolean {
  const [first, ...rest] = hits.filter(({ text }) => toolOf(text) !== undefined).map(({ text }) => text);
  return first !== undefined && rest.some((text) => toolOf(text) !== toolOf(first) && !sharesFile(first, text));
}
