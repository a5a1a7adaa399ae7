import type { FunctionTool } from '@aic/plugin-sdk';

const incident = { type: 'string', description: "The start of an incident's id. Default: the last updated." };

export function tools(): FunctionTool[] {
  return [
    tool('list', 'read', 'List the incidents recorded on this machine, the last updated first.', {}),
    tool('read', 'read', "An incident's timeline and hypotheses, or one piece of its evidence whole.", {
      incident,
      evidence: { type: 'string', description: 'An id from the timeline, such as E3.' },
    }),
    tool('similar', 'read', 'Earlier incidents with the same findings, and how they were closed.', { incident }),
    tool('note', 'change', 'Add a note to an incident.', { incident, text: { type: 'string' } }, ['text']),
  ];
}

function tool(
  action: 'list' | 'read' | 'similar' | 'note',
  effect: FunctionTool['effect'],
  description: string,
  properties: Record<string, unknown>,
  required: string[] = [],
): FunctionTool {
  return {
    name: `rca_${action}`,
    effect,
    description,
    parameters: { type: 'object', properties, required, additionalProperties: false },
    async run(input, { host }) {
      const actions = await import('../chat/run-tools.ts');
      return (await actions[action](host, input)).join('\n');
    },
  };
}
