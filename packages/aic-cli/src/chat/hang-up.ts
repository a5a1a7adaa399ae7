import { isatty } from 'node:tty';

/** At exit Node restores the terminal's modes, and dumps core if the terminal has gone. Dying of the hang-up skips that. */
export function exitCleanlyAfterHangUp(): void {
  const terminals = [0, 1, 2].filter(isatty);
  process.once('exit', () => {
    if (terminals.every(isatty)) return;
    process.removeAllListeners('SIGHUP');
    process.kill(process.pid, 'SIGHUP');
  });
}
