import type { Invocation, Word } from '@aic/plugin-sdk';

/** The argument that is `value`, or the `--option=value` that ends in it. */
export function argumentFor(command: Invocation | undefined, value: string): Word | undefined {
  return command?.args.find((word) => word.value === value || valueOf(word) === value);
}

/** Of `--option=value`, the value; of any other word, all of it. */
export function valueOf({ value }: Word): string {
  return value.replace(/^--?[\w-]+=/, '');
}

export function findOption(command: Invocation | undefined, option: RegExp): Word | undefined {
  return command?.args.find(({ value }) => option.test(value));
}

/** The argument that follows an option. */
export function optionValue(command: Invocation | undefined, option: RegExp): Word | undefined {
  return command?.args.find((_, index) => option.test(command.args[index - 1]?.value ?? ' '));
}
