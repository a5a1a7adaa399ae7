import { createReadStream, fstatSync } from 'node:fs';
import type { Context } from '@aic/engine/config/context';
import { systemReason } from '@aic/engine/config/system-error';
import type { Digest } from '@aic/engine/digest/digest';
import { Digester } from '@aic/engine/digest/digester';
import { capturedFailure, type Failure } from '@aic/engine/explain/failure';
import { AicError } from '@aic/plugin-sdk';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';

/** The output in a file (`-` is stdin), labelled by `AIC_COMMAND` and `AIC_EXIT_CODE`. */
export async function readFileInput(context: Context, file: string): Promise<Failure> {
  const labels = labelsOf(context);
  const digest = await digestStream(file === '-' ? process.stdin : createReadStream(file)).catch((error: unknown) => {
    throw new AicError('input.unreadable', `${file} cannot be read: ${systemReason(error)}.`, {
      hint: '--file takes the path of a log, or - for stdin.',
    });
  });
  return capturedFailure(digest, labels);
}

/** The output on stdin. Undefined where that is a terminal or brings nothing, as under cron. */
export async function readPipedInput(context: Context): Promise<Failure | undefined> {
  const stdin = fstatSync(0);
  if (stdin.isCharacterDevice()) return undefined;
  const failure = await readFileInput(context, '-');
  if (failure.digest.totalBytes > 0 || context.env.AIC_COMMAND || context.env.AIC_EXIT_CODE) return failure;
  if (stdin.isFIFO() && process.stderr.isTTY) {
    throw new AicError('input.empty', 'Nothing came through the pipe.', {
      hint: 'Errors go to stderr: write "command 2>&1 | aic".',
    });
  }
  return undefined;
}

async function digestStream(stream: AsyncIterable<Uint8Array>): Promise<Digest> {
  const digester = new Digester();
  let bytes = 0;
  const read = async (): Promise<void> => {
    for await (const chunk of stream) {
      bytes += chunk.length;
      digester.write(chunk);
    }
  };
  await withProgress(() => `Reading the output (${Math.round(bytes / 1000).toLocaleString('en')} kB)`, read());
  return digester.finish();
}

function labelsOf({ env, cwd }: Context): Parameters<typeof capturedFailure>[1] {
  const exitCode = env.AIC_EXIT_CODE?.trim() || '1';
  if (!/^-?\d{1,10}$/.test(exitCode)) {
    throw new AicError('usage.exit-code', `AIC_EXIT_CODE is "${exitCode}", which is not a whole number.`, {
      hint: 'Set it to the exit code of the command whose output this is.',
      exitCode: 2,
    });
  }
  return { command: env.AIC_COMMAND?.trim() || null, exit_code: Number(exitCode), cwd, duration_ms: null };
}
