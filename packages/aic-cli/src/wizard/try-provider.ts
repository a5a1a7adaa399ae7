import { openModel } from '@aic/engine/llm/open-model';
import { testConnection } from '@aic/engine/llm/test-connection';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import type { Services } from '@aic/engine/registry/services';
import { isAicError } from '@aic/plugin-sdk';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { notice } from '../ui/notices.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { styleFor } from '@aic/plugin-sdk/terminal/style';

/** Tests the connection to a provider, and tells the user how it went. */
export async function tryProvider(services: Services, name: string): Promise<boolean> {
  const style = styleFor(process.stderr);
  try {
    const model = openModel(services, name);
    if (!model) return false;
    await untilInterrupted((signal) => withProgress('Testing the connection', testConnection(services, model, signal)));
    notice(`${style.green('✔')} The connection works: ${stripEscapes(model.model)} answered.`);
    return true;
  } catch (error) {
    if (!isAicError(error)) throw error;
    notice(`${style.red('✘')} ${stripEscapes(error.message)}\n  ${style.dim(stripEscapes(error.hint))}`);
    return false;
  }
}
