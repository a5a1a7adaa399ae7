import { Agent } from '@aic/engine/agent/agent';
import { Conversation } from '@aic/engine/agent/conversation';
import type { Turn } from '@aic/engine/agent/tool-runner';
import { isOn } from '@aic/engine/config/switches';
import { systemReason } from '@aic/engine/config/system-error';
import { createHost } from '@aic/engine/host/create-host';
import type { Model } from '@aic/engine/llm/model';
import { openModel } from '@aic/engine/llm/open-model';
import type { MonitorStatus } from '@aic/engine/monitor/status';
import type { Services } from '@aic/engine/registry/services';
import { ToolPipeline } from '@aic/engine/tools/tool-pipeline';
import { AicError, type Chat, type Host } from '@aic/plugin-sdk';
import { pluginChat } from './plugin-chat.ts';
import { Transcript } from './transcript.ts';
import type { ChatView } from './view.ts';

export interface ChatOptions {
  provider?: string;
  readOnly?: boolean;
  workspace?: string;
  /** One that was resumed. */
  conversation?: Conversation;
}

/** Everything that one open chat holds. */
export class ChatSession {
  readonly host: Host;
  readonly model: Model | undefined;
  readonly readOnly: boolean;
  readonly pipeline: ToolPipeline;
  readonly transcript: Transcript;
  readonly chat: Chat;
  readonly badges = new Map<string, string>();
  conversation: Conversation;
  /** Undefined until the monitor's first sample. */
  hostStatus: MonitorStatus | undefined;
  alertsArmed = true;
  readonly #closing = new AbortController();
  #agent: Agent | undefined;

  constructor(
    readonly services: Services,
    readonly view: ChatView,
    { provider, readOnly = false, workspace, conversation }: ChatOptions,
    output: NodeJS.WriteStream | undefined,
  ) {
    const host = (this.host = createHost(services));
    this.model = openModel(services, provider);
    this.readOnly = readOnly || isOn(services.env, 'AIC_AGENT_NO_RUN');
    this.pipeline = new ToolPipeline(services, { host, approve: view.approve, readOnly: this.readOnly, workspace });
    this.transcript = new Transcript(services, host, view, output);
    this.conversation = conversation ?? new Conversation(services);
    this.chat = pluginChat(this, this.#closing.signal);
    for (const entry of this.conversation.entries) if (entry.type === 'usage') this.pipeline.budget.spend(entry.usage);
  }

  /** Throws where there is no model. */
  get agent(): Agent {
    if (!this.model) {
      throw new AicError('llm.no-provider', 'That takes a model, and no provider is configured.', {
        hint: 'Set one up with "aic config". In a chat, /help lists what works without one.',
      });
    }
    return (this.#agent ??= new Agent(this.services, this.model, this.pipeline));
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
    this.#closing.abort();
  }
}
