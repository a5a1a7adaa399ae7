import { StringDecoder } from 'node:string_decoder';
import type { OutputLine } from '@aic/plugin-sdk';
import type { Digest } from './digest.ts';
import { keepLines } from './keep-lines.ts';
import { findCitations } from './rank/citations.ts';
import { chooseEvidence, chooseOutlived } from './rank/evidence.ts';
import { readLines } from './rank/reading.ts';
import { ShapeMatcher } from './shapes/shape-matcher.ts';
import { Sieve } from './sieve.ts';
import { BinarySniffer } from './text/binary-sniffer.ts';
import { KeyBlockFilter } from './text/key-block-filter.ts';
import { LineSplitter, printedLine } from './text/line-splitter.ts';

/** A kept line holds on to the whole string that it was cut from, so those strings stay small. */
const DECODED_BYTES = 16 * 1024;

/** Digests a stream in bounded memory. The result does not depend on how the stream is cut into chunks. */
export class Digester {
  private readonly sniffer = new BinarySniffer();
  private readonly decoder = new StringDecoder('utf8');
  private readonly keys = new KeyBlockFilter();
  private readonly matcher = new ShapeMatcher();
  private readonly sieve = new Sieve(this.matcher);
  private readonly splitter = new LineSplitter((text) => {
    this.totalLines++;
    if (!this.keys.hides(text)) this.sieve.add(this.totalLines, text);
  });
  private totalLines = 0;
  private totalBytes = 0;

  write(chunk: Uint8Array): void {
    this.totalBytes += chunk.length;
    this.sniffer.write(chunk);
    if (this.sniffer.settled && this.sniffer.binary) return;
    for (let start = 0; start < chunk.length; start += DECODED_BYTES)
      this.splitter.write(this.decoder.write(chunk.subarray(start, start + DECODED_BYTES)));
  }

  /** Counts lines that the caller left out, so that later ones keep their numbers. Call it only between lines. */
  skipLines(count: number): void {
    this.totalLines += count;
  }

  finish(): Digest {
    if (this.sniffer.binary) return { ...conclude([], this.matcher, 0, this.totalBytes), binary: true };
    this.splitter.write(this.decoder.end());
    this.splitter.end();
    return conclude(this.sieve.finish(), this.matcher, this.totalLines, this.totalBytes);
  }
}

export function digestText(text: string): Digest {
  const digester = new Digester();
  digester.write(Buffer.from(text));
  return digester.finish();
}

/** Digests lines that already have their numbers, in ascending order, such as the `lines` of an earlier digest. */
export function digestLines(lines: readonly OutputLine[]): Digest {
  const keys = new KeyBlockFilter();
  const matcher = new ShapeMatcher();
  const sieve = new Sieve(matcher);
  let totalBytes = 0;
  for (const { line, text } of lines) {
    totalBytes += Buffer.byteLength(text) + 1;
    const printed = printedLine(text);
    if (!keys.hides(printed)) sieve.add(line, printed);
  }
  return conclude(sieve.finish(), matcher, lines.at(-1)?.line ?? 0, totalBytes);
}

function conclude(sifted: OutputLine[], matcher: ShapeMatcher, totalLines: number, totalBytes: number): Digest {
  const lines = keepLines(sifted, matcher);
  // The answer comes from the kept lines alone, so whoever stores only those gets the same answer later.
  const readings = readLines(lines, matcher);
  const { evidence, cause } = chooseEvidence(readings);
  const outlived = cause === undefined ? chooseOutlived(readings) : undefined;
  const plain = ({ line, text }: OutputLine): OutputLine => ({ line, text });
  return {
    binary: false,
    totalLines,
    totalBytes,
    truncated: lines.length < totalLines,
    lines,
    evidence: evidence.map(plain),
    cause,
    ...(outlived && { outlived: { cause: outlived.cause, evidence: outlived.evidence.map(plain) } }),
    citations: findCitations(readings, evidence),
  };
}
