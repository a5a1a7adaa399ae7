import type { Assignment, Word, WordPart } from 'unbash';
import type { Scope } from '../scope.ts';
import { hasWildcard } from '../wildcard.ts';
import { expandBraces } from './braces.ts';
import { expandGlob, unescape } from './glob.ts';

/** Is told of what only a shell could do. The expansion goes on as well as it can, so that danger is still seen. */
export type Refuse = (reason: string) => void;

/** The arguments that a word stands for, after braces, `~` and globs. */
export function expandWord(word: Word | Assignment, scope: Scope, refuse: Refuse): string[] {
  if (word.type === 'Assignment') {
    if (word.value.type !== 'Word' || word.index) refuse('Arrays need a shell. Write the values in place.');
    const value = word.value.type === 'Word' ? unescape(patternOf(word.value, scope, refuse)) : '';
    return [`${word.name}${word.append ? '+' : ''}=${value}`];
  }
  const whole = patternOf(word, scope, refuse);
  const patterns = expandBraces(whole);
  if (!patterns) refuse(`${word.text} makes too many words. Use a glob or a shorter list.`);
  return (patterns ?? [whole]).flatMap((braced) => {
    const pattern = expandTilde(braced, scope, refuse);
    if (!hasWildcard(pattern)) return [unescape(pattern)];
    const paths = expandGlob(pattern, scope);
    if (!paths) refuse(`${word.text} matches too many files. Narrow it, or use find.`);
    const expanded = paths?.length ? paths : [unescape(pattern)];
    for (const path of expanded) scope.globbed.add(path);
    return expanded;
  });
}

function expandTilde(pattern: string, scope: Scope, refuse: Refuse): string {
  if (/^~[\w+-][\w.-]*(?:\/|$)/.test(pattern))
    refuse("Only ~ for the user's own home is expanded. Write the full path.");
  return pattern.replace(/^~(?=\/|$)/, () => quote(scope.context.paths.home));
}

/** The word with a backslash before each special character that was quoted. */
function patternOf(word: Word, scope: Scope, refuse: Refuse): string {
  const ofPart = (part: WordPart, quoted: boolean): string => {
    switch (part.type) {
      case 'Literal':
        return quoted ? quote(part.value) : unquoted(part.text);
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return quote(part.value);
      case 'DoubleQuoted':
        return part.parts.map((child) => ofPart(child, true)).join('');
      case 'Glob':
        return part.parts ? `[${part.parts.map((child) => ofPart(child, false)).join('')}]` : part.text;
      case 'BraceExpansion':
        return part.parts ? `{${part.parts.map((child) => ofPart(child, false)).join('')}}` : unquoted(part.text);
      case 'SimpleExpansion':
      case 'ParameterExpansion':
        refuse(
          `${part.text} needs a shell to expand. Write the value itself, or use single quotes if the program should see the $.`,
        );
        return quote(/^\$\{?HOME\}?$/.test(part.text) ? scope.context.paths.home : part.text);
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        refuse('A substitution hides what would run. Run the inner command first, then write its result in place.');
        return quote(part.text);
      default:
        refuse(`${part.text} needs a shell to expand. Write the words themselves.`);
        return quote(part.text);
    }
  };
  return word.parts ? word.parts.map((part) => ofPart(part, false)).join('') : unquoted(word.text);
}

function unquoted(text: string): string {
  return text.replace(/\\(.|$)/gs, (_, next: string) => (next === '\n' ? '' : quote(next || '\\')));
}

function quote(text: string): string {
  return text.replace(/[\\*?[\]{},~!^]/g, '\\$&');
}
