import type { SlashCommand } from '@aic/plugin-sdk';

const NEXT_WORDS = new Map([
  ['', ['start', 'use', 'add', 'timeline', 'report', 'similar', 'status']],
  ['add', ['last', 'note']],
  ['report', ['--write', '--html']],
]);

export function slashCommands(): SlashCommand[] {
  return [
    {
      name: 'rca',
      usage: 'start|use|add|timeline|report',
      summary: "Keep this chat's evidence in an incident, and write it up",
      async complete(words, host) {
        if (words.join(' ') !== 'use') return NEXT_WORDS.get(words.join(' ')) ?? [];
        return (await import('../store/catalog.ts')).storedIncidents(host).map(({ id }) => id);
      },
      run: async (args, context) => (await import('../chat/run-slash.ts')).runSlash(args, context),
    },
  ];
}
