import { spawnSync } from 'node:child_process';
import { AicError } from '@aic/plugin-sdk';

/**
 * Makes the user's terminal a plain pipe in both directions, and returns its former settings in the form of `stty -g`.
 * `setRawMode` would leave output processing on, which doubles carriage returns. Node puts the settings back at exit.
 */
export function makeTerminalRaw(): string {
  const script = 'PATH=$PATH:/usr/bin:/bin; stty -g && exec stty raw -echo -iexten';
  const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', script], { stdio: [0], encoding: 'utf8' });
  if (status === 0) return stdout.trim();
  throw new AicError('session.terminal', `The terminal cannot be set up: ${stderr || 'sh did not start'}`.trim(), {
    hint: 'Check that sh and stty work here.',
  });
}

/** Undoes what a full-screen program or a line editor would have, had it been let finish. */
export function resetModes(onAlternateScreen: boolean): string {
  const [mouse, bracketedPaste, cursorKeys] = ['\x1b[?1000;1002;1003;1004;1006l', '\x1b[?2004l', '\x1b[?1l\x1b>'];
  return `${onAlternateScreen ? '\x1b[?1049l' : ''}${mouse}${bracketedPaste}${cursorKeys}\x1b[?25h\x1b[m\r\n`;
}
