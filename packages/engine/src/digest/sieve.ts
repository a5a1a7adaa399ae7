import type { OutputLine } from '@aic/plugin-sdk';
import type { ShapeMatcher } from './shapes/shape-matcher.ts';
import { isMarker, type Shape } from './shapes/shape.ts';

/** Up to this many lines, nothing is dropped. */
const WHOLE = 4000;
const TAIL = 400;
const BEFORE = 30;
const AFTER = 40;
/** Past a window, markers are still kept this far, lest its last errors lose their excuse. */
const FRINGE = 12;
/** How many of a shape's first lines and of its latest bursts are remembered. */
const SAMPLES = 8;
/** How many lines of a shape that are unlike all before them are remembered, of the first and of the latest. */
const NOVELTIES = 16;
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
  novelties: Sighting[];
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
  private lastText = '';
  private repeats = 0;
  private sifting = false;

  constructor(private readonly matcher: ShapeMatcher) {}

  add(line: number, text: string): void {
    if (this.sifting) {
      this.sift(line, text);
    } else if (this.lines.push({ line, text }) > WHOLE) {
      this.sifting = true;
      for (const held of this.lines.splice(0)) this.sift(held.line, held.text);
    }
  }

  finish(): OutputLine[] {
    if (this.sifting) this.sweep();
    return this.lines;
  }

  private sift(line: number, text: string): void {
    this.repeats = text === this.lastText ? this.repeats + 1 : 0;
    if (this.repeats > SAMPLES) return;
    this.lastText = text;
    this.lines.push({ line, text });
    const shape = this.matcher.guess(text);
    if (shape && isMarker(shape[0])) this.mark(shape[0], line);
    else if (shape && shape[0] !== 'harmless') this.sample(shape, line);
    if (this.lines.length > this.sweepAt) this.sweep();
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
    if (!samples) this.samples.set(shape, (samples = { first: [], bursts: [], novelties: [], lastLine: 0 }));
    const startsBurst = line - samples.lastLine > QUIET || this.lastBoundary > samples.lastLine;
    samples.lastLine = line;
    const { novel } = this.matcher;
    if (samples.first.length >= SAMPLES && !startsBurst && !novel) return;
    const sighting = { line, markers: [this.lastMarker.get('step') ?? 0] };
    this.sightings.push(sighting);
    if (samples.first.length < SAMPLES) samples.first.push(sighting);
    else if (novel) {
      if (samples.novelties.push(sighting) > 2 * NOVELTIES) samples.novelties.splice(NOVELTIES, 1);
    } else if (samples.bursts.push(sighting) > SAMPLES) samples.bursts.shift();
  }

  private sweep(): void {
    const all = [...this.samples.values()];
    this.sightings = all
      .flatMap(({ first, bursts, novelties }) => [...first, ...bursts, ...novelties])
      .sort((a, b) => a.line - b.line);
    const markers = new Set([...this.sightings.flatMap(({ markers }) => markers), ...this.lastMarker.values()]);
    const centres = [0, ...this.sightings.map(({ line }) => line), ...all.map(({ lastLine }) => lastLine)];
    centres.sort((a, b) => a - b);
    const tail = this.lines.length - TAIL;
    let next = 0;
    let nearest = 0;
    this.lines = this.lines.filter(({ line, text }, index) => {
      while ((centres[next] ?? Infinity) + AFTER + FRINGE < line) next++;
      while ((centres[nearest] ?? Infinity) + AFTER < line) nearest++;
      if (index >= tail || line >= (centres[nearest] ?? Infinity) - BEFORE || markers.has(line)) return true;
      return next < nearest && isMarker(this.matcher.guess(text)?.[0] ?? 'harmless');
    });
    this.sweepAt = 2 * this.lines.length + WHOLE;
  }
}
