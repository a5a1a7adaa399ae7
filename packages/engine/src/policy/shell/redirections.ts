import { existsSync } from 'node:fs';
import type { Redirection } from 'unbash';
import { protectedWrite } from '../checks/writes.ts';
import { absolutePath } from '../real-path.ts';
import type { Scope } from '../scope.ts';
import type { Judgement, Stage } from '../verdict.ts';
import { expandWord, type Refuse } from './expand-word.ts';

export interface Streams extends Pick<Stage, 'stdout' | 'stderr'> {
  /** The file after `<`. */
  input?: string;
  /** Whether anything, accepted or not, is fed to stdin. */
  fed: boolean;
  danger?: Judgement;
}

export function readRedirections(redirections: readonly Redirection[], scope: Scope, refuse: Refuse): Streams {
  const streams: Streams = { stdout: 'keep', stderr: 'keep', fed: false };
  for (const redirection of redirections) {
    if (redirection.type !== 'Redirect') {
      streams.fed = true;
      refuse('A here-document or here-string needs a shell. Pipe the text from echo or printf.');
      continue;
    }
    const { operator, descriptor } = redirection;
    const [target = '', ...more] = redirection.target ? expandWord(redirection.target, scope, refuse) : [];
    const form = `${descriptor?.type === 'FileDescriptor' ? descriptor.value : (descriptor?.name ?? '')}${operator}`;
    const discards = target === '/dev/null';

    if (more.length > 0) refuse('A redirection must name one file.');
    if (form === '2>&' && target === '1') streams.stderr = streams.stdout === 'discard' ? 'discard' : 'stdout';
    else if (discards && /^2>>?$/.test(form)) streams.stderr = 'discard';
    else if (discards && /^&>>?$/.test(form)) streams.stdout = streams.stderr = 'discard';
    else if (discards && /^1?>>?$/.test(form) && streams.stderr !== 'stdout') streams.stdout = 'discard';
    else if (/^0?<$/.test(form) && streams.input === undefined) Object.assign(streams, { input: target, fed: true });
    else {
      refuse(
        'Output can be redirected only with 2>&1 or to /dev/null. Leave the redirection out: the output is returned.',
      );
      streams.danger ??= dangerOfWriting(operator, target, scope);
    }
  }
  return streams;
}

function dangerOfWriting(operator: string, target: string, scope: Scope): Judgement | undefined {
  if (operator.endsWith('&') && /^(?:\d+|-)$/.test(target)) return undefined;
  const ruleId = 'shell.redirection';
  const objection = protectedWrite(target, scope);
  if (objection) return { ...objection, ruleId };
  const path = absolutePath(target, scope.cwd);
  const empties =
    /^&?>[|&]?$/.test(operator) &&
    !target.startsWith('/dev/') &&
    (existsSync(path) || /^\/var\/l(?:og|ib)\//.test(path));
  return empties || scope.secrets.hasPlace(path)
    ? { tier: 'dangerous', reason: `The redirection overwrites ${target}.`, ruleId }
    : undefined;
}
