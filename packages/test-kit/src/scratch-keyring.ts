import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { runProgram } from './run-program.ts';
import { scratchHome } from './scratch-home.ts';
import { waitFor } from './wait-for.ts';

export const KEYRING_PROGRAMS = ['dbus-run-session', 'dbus-send', 'gnome-keyring-daemon'];

export interface ScratchKeyring {
  /** Give this to `scratchHome`. */
  env: { DBUS_SESSION_BUS_ADDRESS: string };
  lock(): Promise<unknown>;
  freeze(): void;
  stop(): void;
}

/** A real, unlocked gnome-keyring, on a bus and in a home of its own. */
export async function startKeyring(): Promise<ScratchKeyring> {
  const scratch = scratchHome();
  // With no service folders, the bus cannot start a second keyring or a password dialog.
  const config = scratch.write(
    'bus.conf',
    `<busconfig><type>session</type><listen>unix:path=${scratch.root}/bus</listen><policy context="default">
     <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`,
  );
  const script =
    'echo "$$ $DBUS_SESSION_BUS_ADDRESS"; exec gnome-keyring-daemon --foreground --unlock --components=secrets';
  const session = spawn('dbus-run-session', [`--config-file=${config}`, '--', 'sh', '-c', script], {
    env: scratch.env,
    stdio: ['pipe', 'pipe', 'ignore'],
    detached: true,
  });
  session.stdin.end('a password');
  const [line] = (await once(createInterface(session.stdout), 'line')) as [string];
  const [pid, address = ''] = line.split(' ');
  const env = { DBUS_SESSION_BUS_ADDRESS: address };

  const call = async (method: string, argument: string): Promise<string> => {
    const target = [
      '--dest=org.freedesktop.secrets',
      '/org/freedesktop/secrets',
      `org.freedesktop.Secret.Service.${method}`,
    ];
    return (await runProgram(scratch, ['dbus-send', '--session', '--print-reply', ...target, argument], { env }))
      .stdout;
  };
  await waitFor('the keyring', async () => (await call('ReadAlias', 'string:default')).includes('/collection/login'));
  return {
    env,
    lock: () => call('Lock', 'array:objpath:/org/freedesktop/secrets/collection/login'),
    freeze: () => void process.kill(Number(pid), 'SIGSTOP'),
    stop: () => void process.kill(-Number(session.pid), 'SIGKILL'),
  };
}
