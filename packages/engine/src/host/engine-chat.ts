import { AicError, type Host } from '@aic/plugin-sdk';
import { Agent } from '../agent/agent.ts';
import { Conversation } from '../agent/conversation.ts';
import { isOn } from '../config/switches.ts';
import type { Model } from '../llm/model.ts';
import type { PromptUsage, Usage } from '../registry/usage.ts';
import { openModel } from '../llm/open-model.ts';
import type { Services } from '../registry/services.ts';
import type { Approver } from '../tools/approval.ts';
import { ToolPipeline } from '../tools/tool-pipeline.ts';
import { createHost } from './create-host.ts';

export interface ChatOptions {
  provider?: string;
  readOnly?: boolean;
  workspace?: string;
  /** One that was resumed. */
  conversation?: Conversation;
  /** Without one, whatever needs a yes is denied. */
  approve?: Approver;
}

/** One chat, with no terminal: its model, its tools, its history and what it has spent. */
export class EngineChat {
  /** Whatever asks a model through these is paid for from this chat's budget. */
  readonly services: Services;
  readonly host: Host;
  readonly model: Model | undefined;
  readonly readOnly: boolean;
  readonly pipeline: ToolPipeline;
  conversation: Conversation;
  #agent: Agent | undefined;

  constructor(outer: Services, { provider, readOnly = false, workspace, conversation, approve }: ChatOptions = {}) {
    const services = (this.services = {
      ...outer,
      onPrompt: (prompt: PromptUsage) => this.#checkCaps(prompt),
      onUsage: (usage: Usage) => this.#spend(usage),
    });
    this.host = createHost(services);
    this.model = openModel(services, provider);
    this.readOnly = readOnly || isOn(services.env, 'AIC_AGENT_NO_RUN');
    this.pipeline = new ToolPipeline(services, { host: this.host, approve, readOnly: this.readOnly, workspace });
    this.conversation = conversation ?? new Conversation(services);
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

  #checkCaps(prompt: PromptUsage): void {
    const cap = this.pipeline.budget.tooDear(prompt);
    if (cap === undefined) return;
    throw new AicError('chat.limit', `The model was not asked. ${cap}`, {
      hint: 'Raise it with "aic config set", and go on with "aic chat --continue". Or start a new chat.',
    });
  }

  #spend(usage: Usage): Promise<void> {
    this.pipeline.budget.spend(usage);
    return this.conversation.add({ type: 'usage', usage });
  }
}
