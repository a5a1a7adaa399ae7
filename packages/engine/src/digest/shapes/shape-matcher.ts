import { withoutPrefix } from '../text/prefix.ts';
import { BUILD_TOOLS } from './build-tools.ts';
import { CI } from './ci.ts';
import { COMPILERS } from './compilers.ts';
import { CueScanner } from './cue-scanner.ts';
import { GENERAL } from './general.ts';
import { HARMLESS } from './harmless.ts';
import { PACKAGE_MANAGERS } from './package-managers.ts';
import { RUNTIMES } from './runtimes.ts';
import type { Shape } from './shape.ts';
import { TEST_RUNNERS } from './test-runners.ts';

/** The first shape that matches wins. */
const FAMILIES = [CI, TEST_RUNNERS, HARMLESS, BUILD_TOOLS, PACKAGE_MANAGERS, COMPILERS, RUNTIMES, GENERAL];

const MAX_OUTLINES = 50_000;

/**
 * Finds the shape of a line. One scan for cues dismisses most lines and leaves the rest a few patterns to try, which
 * also means that a short output compiles only a few.
 */
export class ShapeMatcher {
  /** After `guess`, whether no earlier line had that outline. */
  novel = false;
  private readonly shapes = FAMILIES.flat();
  private readonly scanner = new CueScanner(this.shapes.map((shape) => shape[1]));
  private readonly cueless = this.shapes.flatMap((shape, order) => (shape[1] === '' ? [order] : []));
  private readonly byOutline = new Map<number, Shape | null>();

  match(text: string): Shape | undefined {
    return this.scanner.scan(text) ? this.tryPatterns(text) : undefined;
  }

  /** The shape of the first line that had the same outline: much faster, and nearly always right. */
  guess(text: string): Shape | undefined {
    if (!this.scanner.scan(text)) return undefined;
    let shape = this.byOutline.get(this.scanner.outline);
    this.novel = shape === undefined;
    if (shape === undefined) {
      if (this.byOutline.size === MAX_OUTLINES) this.byOutline.clear();
      shape = this.tryPatterns(text) ?? null;
      this.byOutline.set(this.scanner.outline, shape);
    }
    return shape ?? undefined;
  }

  private tryPatterns(text: string): Shape | undefined {
    const message = withoutPrefix(text).trim();
    for (const order of [...this.cueless, ...this.scanner.listsFound()].sort((a, b) => a - b)) {
      const shape = this.shapes[order];
      if (shape?.[2].test(message)) return shape;
    }
    return undefined;
  }
}
