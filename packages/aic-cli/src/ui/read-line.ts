import { createInterface } from 'node:readline';
import type { Terminal } from './terminal.ts';

/** One line from the user, with `prefilled` there to edit. Undefined for Ctrl-C or Ctrl-D. */
export function readLine(terminal: Terminal, prompt: string, prefilled = ''): Promise<string | undefined> {
  return new Promise((resolve) => {
    const editor = createInterface(terminal);
    const cancel = (): void => {
      terminal.output.write('\n');
      resolve(undefined);
    };
    editor.once('close', cancel).once('SIGINT', () => editor.close());
    editor.question(prompt, (line) => {
      editor.off('close', cancel).close();
      resolve(line);
    });
    editor.write(prefilled);
  });
}
