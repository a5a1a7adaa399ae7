import type { SlashCommand } from '@aic/plugin-sdk';
import type { ChatSession } from '../chat-session.ts';
import type { ChatCommand } from './chat-command.ts';

/** aic's own commands, then the plugins'. Where two share a name, the first stands. */
export async function listCommands({ services }: ChatSession): Promise<ChatCommand[]> {
  const { coreCommands } = await import('./core-commands.ts');
  const commands = coreCommands(() => commands);
  for (const { plugin, definition } of await services.registry.list('slashCommands')) {
    const { name, usage, summary, run } = definition as Partial<Record<keyof SlashCommand, unknown>>;
    if (![name, usage, summary].every((text) => typeof text === 'string') || typeof run !== 'function') {
      services.registry.reportProblem(plugin ?? 'aic', `its /${String(name)} needs a usage, a summary and run`);
    } else if (findCommand(commands, definition.name)) {
      services.warn(`/${definition.name} of plugin ${plugin ?? 'aic'} is left out: the name is taken.`);
    } else commands.push(fromPlugin(definition));
  }
  return commands;
}

export function findCommand(commands: readonly ChatCommand[], typed: string): ChatCommand | undefined {
  const word = typed.toLowerCase();
  return commands.find(({ name, aliases = [] }) => [name, ...aliases].some((known) => known.toLowerCase() === word));
}

function fromPlugin(command: SlashCommand): ChatCommand {
  return {
    ...command,
    complete: (words, { host }) => command.complete?.(words, host) ?? [],
    async run(args, { host, chat }, signal) {
      const text = await command.run(args, { host, chat, signal });
      return text ? [host.forTerminal(text).trimEnd()] : [];
    },
  };
}
