import type { Failure, ProposedFix, Word } from '@aic/plugin-sdk';
import { valueOf } from './words.ts';

const MAX_TIES = 3;

/** Matched against a whole command, its words joined by spaces. */
const LOSES_DATA = [
  /^(?:rm|rmdir|unlink|shred|dd|truncate|wipefs|mkfs\S*|p?kill|killall|reboot|shutdown|halt|poweroff|userdel|dropdb)(?: |$)/,
  /^(?:sed|perl) (?:.* )?(?:-[a-z]*i|--in-place)/,
  /^git (?:.* )?(?:clean|restore|rm|prune|drop|clear|remove|--hard|--force\S*|-f|-D|-d|--)(?: |$)/,
  /^(?:docker|podman|kubectl|helm|terraform|systemctl|apt|apt-get|dnf|yum|brew|gh|aws|gcloud) (?:.* )?(?:rmi?|delete|destroy|prune|purge|(?:auto)?remove|uninstall|down|drain|kill|stop|reboot|poweroff)(?: |$)/,
  /^ip (?:.* )?(?:del|delete|flush|set|down)(?: |$)/,
  / (?:--?delete\S*|--remove-\S+|unpublish)(?: |$)/,
];

/** A fix for each name that `word` may have meant. A guess is never offered where a wrong one would lose something. */
export function guessFixes(failure: Failure, word: Word | undefined, names: readonly string[]): ProposedFix[] {
  if (!word || names.length > MAX_TIES) return [];
  const option = word.value.slice(0, word.value.length - valueOf(word).length);
  return names
    .map((name) => ({ name, value: name.startsWith('-') ? name : option + name }))
    .filter(({ value }) => !losesData(failure, word, value))
    .map(({ name, value }) => ({ command: failure.rename(word, value), why: `Use \`${name}\`.` }));
}

/** Whether the command, with `word` changed to `value`, deletes, stops or overwrites something. */
export function losesData({ command, machine }: Failure, word: Word, value: string): boolean {
  if (!command) return false;
  const words = command.args.map((argument) => (argument === word ? value : argument.value));
  const program = word === command.name ? value : command.program;
  // Any of xargs's words may be where the command that it runs starts.
  const lines = program === 'xargs' ? words.map((_, at) => words.slice(at)) : [[program, ...words]];
  const overwrites = ['mv', 'cp'].includes(program) && machine.stat(words.at(-1) ?? '')?.kind === 'file';
  return overwrites || lines.some((line) => LOSES_DATA.some((pattern) => pattern.test(line.join(' '))));
}
