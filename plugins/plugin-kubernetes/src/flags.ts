import { Flags } from '@oclif/core';

/** Those of the command and of the slash command. */
export const scopeFlags = {
  namespace: Flags.string({
    char: 'n',
    description: "Look at one namespace. The default is the context's own, or else all of them.",
    helpValue: 'NAME',
    exclusive: ['all-namespaces'],
  }),
  'all-namespaces': Flags.boolean({ char: 'A', description: 'Look at all namespaces.' }),
  context: Flags.string({ description: 'Use this context of the kubeconfig.', helpValue: 'NAME' }),
  since: Flags.string({
    description: 'Ignore what ended before this time: RFC 3339, HH:MM or a duration ago.',
    helpValue: 'TIME',
    default: '1h',
  }),
  'no-logs': Flags.boolean({ description: "Read no container's log." }),
};
