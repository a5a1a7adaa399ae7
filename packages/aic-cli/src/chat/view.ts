import type { Approver } from '@aic/engine/tools/approval';

/** How a chat meets its user. Whatever it prints goes to stdout and stderr as usual. */
export interface ChatView {
  /** Undefined where there is nobody to ask. */
  readonly approve: Approver | undefined;
  /** The next message; undefined when the user has left, or the view was closed. */
  read(): Promise<string | undefined>;
  /** What the chat is busy with, or undefined for nothing. */
  setActivity(label: string | undefined): void;
  /** Something in the status bar may have changed. */
  refresh(): void;
  /** Gives the terminal back. It may be called again. */
  close(): void;
}
