import type { ToolRecord } from '@aic/plugin-sdk';

/** How a turn is shown. */
export interface TurnObserver {
  /** A request has gone to the model. */
  asking(): void;
  /** As the model wrote it: strip escapes before showing it. */
  text(piece: string): void;
  /** The model's message is over, whole or not. `callsTools`: it is a remark on the way, and not the answer. */
  messageEnded(callsTools: boolean): void;
  toolStarted(call: Pick<ToolRecord, 'tool' | 'summary'>): void;
  toolFinished(record: ToolRecord): void;
  /** aic's own word to the user, such as a limit that was reached. */
  note(text: string): void;
}
