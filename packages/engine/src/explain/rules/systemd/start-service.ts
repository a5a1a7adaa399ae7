import type { Failure, Machine, ShellText } from '@aic/plugin-sdk';
import { asRoot } from '../advice/as-root.ts';

const UNIT_FOLDERS = ['/etc/systemd/system', '/run/systemd/system', '/lib/systemd/system', '/usr/lib/systemd/system'];

export function unitFiles(machine: Machine): string[] {
  return UNIT_FOLDERS.flatMap((folder) => machine.list(folder)).filter((name) =>
    /\.(?:service|timer|socket)$/.test(name),
  );
}

/** Starts the first of `names` that this machine has, through whatever manages its services. */
export function startService(failure: Failure, ...names: string[]): ShellText {
  const { machine, sh } = failure;
  if (machine.stat('/run/systemd/system'))
    return asRoot(failure, sh`systemctl start ${names.find((name) => unitFiles(machine).includes(`${name}.service`))}`);
  return (
    machine.which('service') &&
    asRoot(failure, sh`service ${names.find((name) => machine.stat(`/etc/init.d/${name}`))} start`)
  );
}
