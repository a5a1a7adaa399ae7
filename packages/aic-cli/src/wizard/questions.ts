import { confirm, input, password, select } from '@inquirer/prompts';
import type { Terminal } from '../ui/terminal.ts';

type Check = (answer: string) => true | string;

export interface Choice<T> {
  name: string;
  value: T;
  description?: string;
}

/** The kinds of question that the wizard asks. Answers come without the blank space that pasting adds. */
export class Questions {
  constructor(private readonly terminal: Terminal) {}

  choose<T>(message: string, choices: Choice<T>[], initial?: T): Promise<T> {
    return select({ message, choices, default: initial }, this.terminal);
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
