import type { Call } from '../call.ts';
import type { Objection } from '../rule.ts';

const LONG_SWITCH = /^--(?:forest|headers|no-head(?:ers?|ing)|cumulative|deselect|context)$/;
const LONG_WITH_VALUE =
  /^--(?:sort|format|p?pid|quick-pid|sid|tty|[uU]ser|[gG]roup|cols|columns|width|rows|lines)(=|$)/;
const UNIX_CLUSTER = /^-([AadeNTcfFHjlLmMPrSvwxyZh]*)(?:([CGgOopqstUu])(.*))?$/;
const BSD_CLUSTER = /^([acfghHjlLmnrsSTuvwxXZ]*)(?:([kOopqtU])(.*))?$/;
const BSD_SWITCHES = /^-?[aceEfghHjlLmnrsSTuvwxXZ]*$/;

/**
 * ps has three syntaxes. In the BSD one `e` prints each process's environment, and procps falls back to it, dashes and
 * all, when the words are not valid in the Unix one: `-ef` is harmless, `-axe` is not.
 */
export function checkPs({ args }: Call): Objection | undefined {
  let [dashedE, fallsBack] = [false, false];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? '';
    if (/^-?\d[\d,]*$/.test(word) || LONG_SWITCH.test(word)) continue;
    const long = LONG_WITH_VALUE.exec(word);
    const cluster = (word.startsWith('-') ? UNIX_CLUSTER : BSD_CLUSTER).exec(word);
    if (!long && !cluster) return /^(?:-[a-zA-Z]*E|[a-zA-Z]*[eE])/.test(word) ? showsEnvironment() : unlistedWord(word);

    const [, switches = '', option = '', attached = ''] = cluster ?? [];
    const takesNext = long ? long[1] === '' : option !== '' && attached === '';
    const value = takesNext ? (args[++at] ?? '') : attached || word;
    if (/\benv/i.test(value)) return showsEnvironment();
    if (!word.startsWith('-')) continue;
    // In the BSD syntax these take no value, so that what follows them is read as more switches.
    const spilled = /[CGgsu]/.test(option) && BSD_SWITCHES.test(value) ? value : undefined;
    if (spilled?.includes('E')) return showsEnvironment();
    dashedE ||= `${switches}${spilled ?? ''}`.includes('e');
    fallsBack ||= spilled !== undefined || /[xvrSh]/.test(switches);
  }
  return dashedE && fallsBack ? showsEnvironment() : undefined;
}

function showsEnvironment(): Objection {
  return {
    tier: 'dangerous',
    reason: "This form of ps prints processes' environments, which hold secrets. Use ps aux or ps -ef.",
  };
}

function unlistedWord(word: string): Objection {
  return { tier: 'unknown', reason: `${word} is not a listed option of ps. Use ps aux, ps -ef or ps -eo COLUMNS.` };
}
