import { sandboxSupport, summariseSupport } from '@aic/engine/sandbox/support';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import type { ChatCommand } from '../chat-command.ts';

const VARIABLES = [
  'AIC_AGENT_NO_RUN',
  'AIC_DEBUG',
  'AIC_LOCAL_NO_ANALYZE',
  'AIC_NO_STREAM',
  'AIC_PROVIDER',
  'AIC_REDACT',
  'AIC_VERBOSE',
  'NO_COLOR',
];

export const doctorCommand: ChatCommand = {
  name: 'doctor',
  usage: '',
  summary: "Show this chat's model, tools and sandbox",
  async run(_, session) {
    const { services, model, pipeline, conversation, readOnly } = session;
    const callsTools = model ? session.agent.callsTools : false;
    return formatTable([
      ['provider', model ? `${model.provider} (${model.model}), ${model.contextTokens} tokens` : 'none'],
      ['tool calling', callsTools === undefined ? 'not tried yet' : callsTools ? 'works' : 'not available'],
      ['run_command', readOnly ? 'off' : 'on'],
      ['tools', (await pipeline.descriptions()).map(({ name }) => name).join(', ')],
      ['sandbox', summariseSupport(sandboxSupport(services)).detail],
      ['workspace', pipeline.workspace],
      ['redaction', services.redactor.enabled ? 'on' : 'off'],
      ['chat', `${conversation.id}${conversation.isSaved ? '' : ' (nothing saved yet)'}`],
      ...VARIABLES.map((name) => [name, services.env[name] ? 'set' : 'unset']),
    ]);
  },
};
