import type { OutputLine } from '@aic/plugin-sdk';
import type { ShapeMatcher } from '../shapes/shape-matcher.ts';
import type { Role, Shape } from '../shapes/shape.ts';
import { withoutPrefix } from '../text/prefix.ts';
import { dismissQuotations } from './quotations.ts';
import { promoteInContext } from './promotions.ts';

/** A line and what it was recognised as. */
export interface Reading extends OutputLine {
  /** Its place among the readings. */
  index: number;
  /** The text without its prefix and the space around it. */
  message: string;
  indent: number;
  shape: Shape | undefined;
  /** The role of its shape, unless the lines around it say otherwise. */
  role: Role | undefined;
}

export function readLines(lines: readonly OutputLine[], matcher: ShapeMatcher): Reading[] {
  const readings = lines.map(({ line, text }, index): Reading => {
    const body = withoutPrefix(text).trimEnd();
    const message = body.trimStart();
    const shape = matcher.match(text);
    return { line, text, index, message, indent: body.length - message.length, shape, role: shape?.[0] };
  });
  dismissQuotations(readings);
  promoteInContext(readings);
  return readings;
}
