import type { Style } from '@aic/plugin-sdk/terminal/style';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { Editor, type EditorTheme } from '@earendil-works/pi-tui/dist/components/editor.js';
import { matchesKey } from '@earendil-works/pi-tui/dist/keys.js';
import type { TUI } from '@earendil-works/pi-tui/dist/tui.js';
import type { Completion } from '../slash/completions.ts';
import { CompletionPanel } from './completion-panel.ts';

export const PROMPT = '◇ you ❯ ';
const INDENT = ' '.repeat(PROMPT.length);
/** The editor paints a cursor of its own, but input methods need the terminal's. */
const PAINTED_CURSOR = /\x1b\[[07]m/g;

export interface PromptOptions {
  /** Oldest first. */
  history?: readonly string[];
  complete(text: string): Promise<Completion[]>;
  submit(text: string): void;
  redraw(): void;
}

/** The message being written: pi-tui's editor, and the completion panel. */
export class Prompt {
  readonly panel = new CompletionPanel();
  readonly #editor: Editor;
  readonly #options: PromptOptions;
  #keysSeen = 0;

  constructor(options: PromptOptions) {
    this.#options = options;
    // This is all that the editor uses of a TUI and a theme, when it does no completion itself.
    const tui = { terminal: process.stderr, requestRender: () => options.redraw() } as unknown as TUI;
    this.#editor = new Editor(tui, { borderColor: String } as unknown as EditorTheme);
    this.#editor.focused = true;
    this.#editor.onSubmit = (text) => {
      this.#editor.addToHistory(text);
      options.submit(text);
    };
    for (const text of options.history ?? []) this.#editor.addToHistory(text);
  }

  get isEmpty(): boolean {
    return this.#editor.getText() === '';
  }

  clear(): void {
    this.#editor.setText('');
    this.#closePanel();
  }

  key(key: string): void {
    if (this.panel.isOpen && this.#panelTakes(key)) return;
    this.#editor.handleInput(key);
    this.#closePanel();
    // A panel over a line from the history would take the arrows that go on through it.
    if (!matchesKey(key, 'up') && !matchesKey(key, 'down')) void this.#offerCompletions();
  }

  paste(text: string): void {
    this.#editor.handleInput(`\x1b[200~${stripEscapes(text.replace(/\r\n?/g, '\n'))}\x1b[201~`);
    this.#closePanel();
  }

  render(width: number, { bold, dim }: Style): string[] {
    const [top = '', ...rest] = this.#editor.render(Math.max(width - PROMPT.length, 4));
    const bottom = rest.pop() ?? '';
    const rows = rest.map(
      (row, index) => (index === 0 ? bold(PROMPT) : INDENT) + row.replace(PAINTED_CURSOR, '').trimEnd(),
    );
    // Of the borders, only their count of the lines that are out of sight is kept.
    const hidden = (border: string): string[] => /[↑↓] \d+ more/.exec(border)?.map((note) => INDENT + dim(note)) ?? [];
    return [...hidden(top), ...rows, ...hidden(bottom)];
  }

  #panelTakes(key: string): boolean {
    const { only, selected } = this.panel;
    if (matchesKey(key, 'escape')) this.#closePanel();
    else if (matchesKey(key, 'tab') && only) this.#pick(only);
    else if (matchesKey(key, 'tab') || matchesKey(key, 'down')) this.panel.move(1);
    else if (matchesKey(key, 'shift+tab') || matchesKey(key, 'up')) this.panel.move(-1);
    else if (matchesKey(key, 'enter') && selected && selected.line.trim() !== this.#editor.getText().trim()) {
      this.#pick(selected);
      // The same Enter sends a command that takes nothing more.
      return selected.line.endsWith(' ');
    } else return false;
    return true;
  }

  #pick({ line }: Completion): void {
    this.#editor.setText(line);
    this.#closePanel();
    void this.#offerCompletions();
  }

  #closePanel(): void {
    this.#keysSeen++;
    this.panel.show([]);
  }

  async #offerCompletions(): Promise<void> {
    const [text, asked] = [this.#editor.getText(), this.#keysSeen];
    if (!text.startsWith('/') || text.includes('\n')) return;
    const candidates = await this.#options.complete(text);
    if (asked !== this.#keysSeen) return;
    this.panel.show(candidates);
    this.#options.redraw();
  }
}
