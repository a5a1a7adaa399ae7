import { isOn } from '@aic/engine/config/switches';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { isAicError } from '@aic/plugin-sdk';
import { styleFor } from '@aic/plugin-sdk/terminal/style';

interface Report {
  code: string;
  message: string;
  hint: string;
  exitCode: number;
}

/** Prints an error's cause and next step, and returns the exit code. */
export function reportError(error: unknown, argv: readonly string[]): number {
  const { code, name, oclif } = error as { code?: string; name?: string; oclif?: { exit?: number } };
  if (code === 'EEXIT') return oclif?.exit ?? 0;
  if (name === 'AbortError' || name === 'ExitPromptError') return 130;

  const { exitCode, ...report } = describe(error);
  printError(error);
  if (argv.slice(0, argv.includes('--') ? argv.indexOf('--') : undefined).includes('--json')) {
    process.stdout.write(`${JSON.stringify({ schema_version: 1, error: report }, null, 2)}\n`);
  }
  return exitCode;
}

export function printError(error: unknown): void {
  const report = describe(error);
  const style = styleFor(process.stderr);
  process.stderr.write(
    `${style.red('aic:')} ${stripEscapes(report.message)}\n${style.dim(stripEscapes(report.hint))}\n`,
  );
  if (isOn(process.env, 'AIC_DEBUG') && error instanceof Error) process.stderr.write(`${error.stack ?? ''}\n`);
}

function describe(error: unknown): Report {
  if (isAicError(error))
    return { code: error.code, message: error.message, hint: error.hint, exitCode: error.exitCode };
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof Error && 'oclif' in error) {
    const cause = message.replace(/\s*See more help with --help/, '').replace(/^Parsing (\S+)\s+/, '$1: ');
    return { code: 'usage', message: cause, hint: 'Add --help to see what the command takes.', exitCode: 2 };
  }
  if (error instanceof Error && 'syscall' in error) {
    return {
      code: 'system',
      message,
      hint: 'Check that path: its owner and mode, and the free space on its disk.',
      exitCode: 1,
    };
  }
  return {
    code: 'unexpected',
    message,
    hint: 'Run it again with AIC_DEBUG=1 to see where this happened.',
    exitCode: 1,
  };
}
