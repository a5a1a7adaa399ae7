import type { OutputLine } from '@aic/plugin-sdk';
import type { ShapeMatcher } from './shapes/shape-matcher.ts';
import { isMarker, type Shape } from './shapes/shape.ts';

/** Up to this many lines, nothing is dropped. */
const WHOLE = 4000;
const HEAD = 30;
const TAIL = 400;
const BEFORE = 40;
const AFTER = 40;
/** How many of a shape's first lines, latest bursts and latest lines are remembered. */
const SAMPLES = 8;
/** A shape that comes back after this many lines starts a new burst. */
const QUIET = 60;

/** A line of some shape, with the markers around it that may show it to be harmless. */
interface Sighting {
  line: number;
  markers: number[];
}

interface Samples {
  first: Sighting[];
  bursts: Sighting[];
  latest: number[];
  lastLine: number;
}

/**
 * Thins a stream down to the lines that ranking could want. Each shape is sampled apart from the others, so no flood
 * of one kind of line can push out another kind.
 */
export class Sieve {
  private lines: OutputLine[] = [];
  private sweepAt = WHOLE;
  private readonly samples = new Map<Shape, Samples>();
  /** For each role of marker, the line of its last appearance. */
  private readonly lastMarker = new Map<string, number>();
  /** The sightings that still wait for the next marker of each role. */
  private sightings: Sighting[] = [];
  private lastBoundary = 0;
  private lastBlank = false;
  private added = 0;

  constructor(private readonly matcher: ShapeMatcher) {}

  add(line: number, text: string): void {
    const blank = text === '';
    if (++this.added > WHOLE && blank && this.lastBlank) return;
    this.lastBlank = blank;
    this.lines.push({ line, text });
    const shape = blank ? undefined : this.matcher.match(text);
    if (shape && shape[0] !== 'harmless') this.note(shape, line);
    if (this.lines.length > this.sweepAt) this.sweep();
  }

  finish(): OutputLine[] {
    if (this.added > WHOLE) this.sweep();
    return this.lines;
  }

  private note(shape: Shape, line: number): void {
    const [role] = shape;
    if (isMarker(role)) this.mark(role, line);
    else this.sample(shape, line);
  }

  private mark(role: string, line: number): void {
    const previous = this.lastMarker.get(role) ?? 0;
    for (let index = this.sightings.length - 1; index >= 0; index--) {
      const sighting = this.sightings[index];
      if (!sighting || sighting.line < previous) break;
      sighting.markers.push(line);
    }
    this.lastMarker.set(role, line);
    this.lastBoundary = line;
  }

  private sample(shape: Shape, line: number): void {
    let samples = this.samples.get(shape);
    if (!samples) this.samples.set(shape, (samples = { first: [], bursts: [], latest: [], lastLine: 0 }));
    const startsBurst = line - samples.lastLine > QUIET || this.lastBoundary > samples.lastLine;
    samples.lastLine = line;
    if (samples.latest.push(line) > SAMPLES) samples.latest.shift();
    if (samples.first.length >= SAMPLES && !startsBurst) return;
    const sighting = { line, markers: [this.lastMarker.get('step') ?? 0] };
    this.sightings.push(sighting);
    if (samples.first.length < SAMPLES) samples.first.push(sighting);
    else if (samples.bursts.push(sighting) > SAMPLES) samples.bursts.shift();
  }

  private sweep(): void {
    const all = [...this.samples.values()];
    this.sightings = all.flatMap(({ first, bursts }) => [...first, ...bursts]).sort((a, b) => a.line - b.line);
    const markers = new Set([...this.sightings.flatMap(({ markers }) => markers), ...this.lastMarker.values()]);
    const centres = [...this.sightings.map(({ line }) => line), ...all.flatMap(({ latest }) => latest)];
    centres.sort((a, b) => a - b);
    const tail = this.lines.length - TAIL;
    let next = 0;
    this.lines = this.lines.filter(({ line }, index) => {
      while ((centres[next] ?? Infinity) + AFTER < line) next++;
      return index < HEAD || index >= tail || line >= (centres[next] ?? Infinity) - BEFORE || markers.has(line);
    });
    this.sweepAt = 2 * this.lines.length + WHOLE;
  }
}
