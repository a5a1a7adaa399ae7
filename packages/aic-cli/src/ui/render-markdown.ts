import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { MarkdownStream } from './markdown-stream.ts';
import { wrapProse } from './wrap-prose.ts';

/** The rows of a whole answer: styled and broken between words on a terminal, and as written elsewhere. */
export function renderMarkdown(text: string, screen: { isTTY?: boolean; columns?: number }): string[] {
  if (!screen.isTTY) return text.trim().split('\n');
  const markdown = new MarkdownStream(styleFor(screen), screen);
  const lines = (markdown.write(text.trim()) + markdown.end()).trimEnd().split('\n');
  return lines.flatMap((line) => wrapProse(line, (screen.columns || 80) - 1));
}
