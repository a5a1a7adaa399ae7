import { confirm, input, password, select } from '@inquirer/prompts';
import type { Terminal } from '../ui/terminal.ts';

const PAGE_ROWS = 12;
const SHOW_CURSOR = '\x1b[?25h';

type Check = (answer: string) => true | string;

export interface Choice<T> {
  name: string;
  value: T;
  description?: string;
}

/** The kinds of question that the wizard asks. Answers come without the blank space that pasting adds. */
export class Questions {
  constructor(private readonly terminal: Terminal) {}

  async choose<T>(message: string, choices: Choice<T>[], initial?: T): Promise<T> {
    // A list hides the cursor, and on this signal the library ends aic before it shows it again.
    const showCursor = (): void => void this.terminal.output.write(`\n${SHOW_CURSOR}`);
    process.once('SIGTERM', showCursor);
    try {
      return await select({ message, choices, default: initial, pageSize: PAGE_ROWS }, this.terminal);
    } finally {
      process.off('SIGTERM', showCursor);
    }
  }

  async text(message: string, initial: string | undefined, check: Check = () => true): Promise<string> {
    const validate = (answer: string): true | string =>
      answer.trim() === '' ? 'This is needed.' : check(answer.trim());
    return (await input({ message, default: initial, validate }, this.terminal)).trim();
  }

  async secret(message: string, check: Check): Promise<string> {
    const validate = (answer: string): true | string => check(answer.trim());
    return (await password({ message, mask: '*', validate }, this.terminal)).trim();
  }

  confirm(message: string): Promise<boolean> {
    return confirm({ message, default: true }, this.terminal);
  }
}
