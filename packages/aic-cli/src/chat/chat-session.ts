import type { Turn } from '@aic/engine/agent/tool-runner';
import { systemReason } from '@aic/engine/config/system-error';
import { EngineChat, type ChatOptions } from '@aic/engine/host/engine-chat';
import type { MonitorStatus } from '@aic/engine/monitor/status';
import type { Services } from '@aic/engine/registry/services';
import type { Chat } from '@aic/plugin-sdk';
import { pluginChat } from './plugin-chat.ts';
import { Transcript } from './transcript.ts';
import type { ChatView } from './view.ts';

/** The engine's chat, and what shows it. */
export class ChatSession extends EngineChat {
  readonly view: ChatView;
  readonly transcript: Transcript;
  readonly chat: Chat;
  readonly badges = new Map<string, string>();
  /** Undefined until the monitor's first sample. */
  hostStatus: MonitorStatus | undefined;
  alertsArmed = true;
  readonly #closing = new AbortController();

  constructor(services: Services, view: ChatView, options: ChatOptions, output: NodeJS.WriteStream | undefined) {
    super(services, { ...options, approve: view.approve });
    this.view = view;
    this.transcript = new Transcript(services, this.host, view, output);
    this.chat = pluginChat(this, this.#closing.signal);
  }

  turn(signal: AbortSignal): Turn {
    return { conversation: this.conversation, observer: this.transcript, signal };
  }

  /** Tells the plugins. One that fails does not keep the chat shut. */
  async announce(): Promise<void> {
    await this.host
      .emit('chat.opened', { chat: this.chat })
      .catch((error: unknown) => this.services.warn(systemReason(error)));
  }

  close(): void {
    this.view.close();
    this.pipeline.close();
    this.#closing.abort();
  }
}
