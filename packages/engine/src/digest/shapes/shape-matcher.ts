import { withoutPrefix } from '../text/prefix.ts';
import { BUILD_TOOLS } from './build-tools.ts';
import { CI } from './ci.ts';
import { COMPILERS } from './compilers.ts';
import { GENERAL } from './general.ts';
import { HARMLESS } from './harmless.ts';
import { PACKAGE_MANAGERS } from './package-managers.ts';
import { RUNTIMES } from './runtimes.ts';
import type { Shape } from './shape.ts';
import { TEST_RUNNERS } from './test-runners.ts';

/** The first shape that matches wins. */
export const FAMILIES = [CI, TEST_RUNNERS, HARMLESS, BUILD_TOOLS, PACKAGE_MANAGERS, COMPILERS, RUNTIMES, GENERAL];

interface Entry {
  order: number;
  shape: Shape;
}

/**
 * Finds the shape of a line. One scan for cues dismisses most lines and leaves the rest a few patterns to try, which
 * also means that a short output compiles only a few.
 */
export class ShapeMatcher {
  private readonly byCue = new Map<string, Entry[]>();
  private readonly byFoundCue = new Map<string, Entry[]>();
  private readonly cues: RegExp;

  constructor() {
    for (const [order, shape] of FAMILIES.flat().entries()) {
      for (const cue of shape[1].split('|')) {
        const entries = this.byCue.get(cue) ?? [];
        entries.push({ order, shape });
        this.byCue.set(cue, entries);
      }
    }
    const longestFirst = [...this.byCue.keys()].sort((a, b) => b.length - a.length);
    this.cues = new RegExp(longestFirst.join('|').replace(/[$()*+.?[\\\]^{}]/g, '\\$&'), 'g');
  }

  match(text: string): Shape | undefined {
    const lower = text.toLowerCase();
    this.cues.lastIndex = 0;
    let found = this.cues.exec(lower);
    if (!found) return undefined;
    const message = withoutPrefix(text).trim();
    const tried: string[] = [];
    let best: Entry | undefined;
    for (; found; found = this.cues.exec(lower)) {
      this.cues.lastIndex = found.index + 1;
      if (tried.includes(found[0])) continue;
      tried.push(found[0]);
      for (const entry of this.entriesFor(found[0])) {
        if (best && entry.order >= best.order) break;
        if (entry.shape[2].test(message)) best = entry;
      }
    }
    return best?.shape;
  }

  /** The scan reports only the longest cue at each place, which stands for the shorter ones that it starts with. */
  private entriesFor(found: string): Entry[] {
    let entries = this.byFoundCue.get(found);
    if (!entries) {
      entries = [...this.byCue].flatMap(([cue, some]) => (found.startsWith(cue) ? some : []));
      entries.sort((a, b) => a.order - b.order);
      this.byFoundCue.set(found, entries);
    }
    return entries;
  }
}
