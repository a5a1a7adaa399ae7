import { resolvePaths } from '@aic/engine/config/paths';
import { warnOnce } from '../ui/notices.ts';
import { pluginBehind } from './plugin-behind.ts';
import { reportError } from './report-error.ts';

/** Node calls a listener for a signal or a crash from here, and one that could not exit would keep aic alive. */
const PROCESS_LISTENER = /\bat process\.emit /;

/**
 * Keeps the accidents of users' plugins from ending aic or spoiling its output. It is no defence against one that means
 * harm. `isInCharge` is true of the plugin whose own command is running, which may print and exit as it likes.
 */
export function containPlugins(install: string, isInCharge: (plugin: string) => boolean = () => false): void {
  const behind = (error: unknown): string | undefined => pluginBehind(resolvePaths(process.env, install), error);
  const isGuest = (call: Error): boolean => {
    const plugin = behind(call);
    return plugin !== undefined && !isInCharge(plugin);
  };
  refuseExits(isGuest);
  divertConsole(isGuest);
  surviveStrayErrors(behind);
}

/** As an error, it fails only the probe, rule or service that called it. */
function refuseExits(isGuest: (call: Error) => boolean): void {
  const exit = process.exit.bind(process);
  process.exit = (...code) => {
    const call = new Error(`it called process.exit(${code.join()})`);
    if (isGuest(call) && !PROCESS_LISTENER.test(call.stack ?? '')) throw call;
    return exit(...code);
  };
}

/** Stdout may be carrying JSON, or MCP. */
function divertConsole(isGuest: (call: Error) => boolean): void {
  // `table`, `count` and the like go through `log`.
  for (const method of ['log', 'info', 'debug'] as const) {
    const print = console[method].bind(console);
    console[method] = (...values: unknown[]) => (isGuest(new Error()) ? console.error(...values) : print(...values));
  }
}

/** An error from a timer or a forgotten promise of a plugin's is only a warning. Any other still ends aic. */
function surviveStrayErrors(behind: (error: unknown) => string | undefined): void {
  const warn = warnOnce();
  process.on('uncaughtException', (error: unknown) => {
    // The supervisor has a handler of its own, when it runs in this process.
    if (process.listenerCount('uncaughtException') > 1) return;
    const plugin = behind(error);
    if (plugin === undefined) process.exit(reportError(error, []));
    warn(`Plugin ${plugin} failed in the background: ${(error as Error).message}`);
  });
}
