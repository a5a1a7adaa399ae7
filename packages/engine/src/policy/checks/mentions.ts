import type { Call } from '../call.ts';
import type { Objection } from '../rule.ts';
import { secretObjection } from './reads.ts';

/** The program uses such a file to do its work, and does not show it. */
const OWN_USE = /^--(?:kubeconfig|env-file|cacert|cafile)(?:=|$)/;

/** For a command whose words have no known meaning: any that could be a secret's path, as in `-d @.env` or `--in=x.key`. */
export function mentionsSecret(call: Call): Objection | undefined {
  const found = call.args.find((word, index) => {
    const previous = call.args[index - 1] ?? '';
    if (OWN_USE.test(word) || (OWN_USE.test(previous) && !previous.includes('='))) return false;
    if (/^(?!file:)\w+:\/\//.test(word)) return false;
    const parts = /\s/.test(word)
      ? word.split(/[\s'"(),;]+/).filter((part) => part.startsWith('/'))
      : word.split(/[=@:<,;'"()]/);
    return [word, ...parts].some(
      (part) => part !== '' && call.scope.isSecret(call.absolute(part.replace(/^-\w(?=[./])/, ''))),
    );
  });
  return found === undefined ? undefined : secretObjection(found);
}
