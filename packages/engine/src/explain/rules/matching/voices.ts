import type { Invocation, OutputLine } from '@aic/plugin-sdk';

const RUNS_CODE =
  /^(?:(?:ba|da|z|k|fi)?sh|source|\.|g?make|ninja|just|python|node|deno|bun|ruby|perl|php|java|npx|pytest|tox|mvnw?|gradlew?|xargs)$/;
const OWN_VERBS = /^(?:i|install|ci|add|remove|uninstall|update|publish|view|init|audit|ls)$/;

/** Whether the output may be that of the user's own code, or of programs that it started. */
export function runsOtherCode({ program, name, verb }: Invocation): boolean {
  if (['npm', 'pnpm', 'yarn'].includes(program)) return !OWN_VERBS.test(verb?.value ?? 'install');
  if (program === 'cargo' || program === 'go') return /^(?:run|r|test|t|bench|generate)$/.test(verb?.value ?? '');
  return RUNS_CODE.test(program) || (name.value.includes('/') && !/\/s?bin\/[^/]+$/.test(name.value));
}

/** Whether the output may describe another host or a container, whose files and ports are not this machine's. */
export function runsElsewhere({ program, args, operands }: Invocation): boolean {
  if (program === 'ssh') return operands.length > 0;
  if (/^(?:mosh|vagrant|ansible(?:-playbook)?|chroot|nsenter|lxc|adb|docker-compose|act)$/.test(program)) return true;
  const enters = args.some(({ value }) => /^(?:run|exec|build|buildx|logs|attach|up|start|debug)$/.test(value));
  return enters && /^(?:docker|podman|nerdctl|kubectl|oc)$/.test(program);
}

/** Whether a line is a container's, as BuildKit, the older builder or Compose relays it. */
export function isFromContainer({ text }: OutputLine): boolean {
  return /(?:^| )(?:#\d+ \d+\.\d+ |---> Running in )|^[a-z][\w.-]{0,60}[-_]\d+ +\| /.test(text.slice(0, 120));
}

/** Wordings that only one program has. */
const SIGNATURES: [program: string, wording: RegExp][] = [
  ['git', /^(?:git: '|fatal: |CONFLICT \(|error: (?:pathspec|failed to push|Your local changes|src refspec))/m],
  ['npm', /^npm (?:ERR!|error) /m],
  ['pnpm', /ERR_PNPM_/],
  ['yarn', /^yarn (?:run|install) v/m],
  ['node', /^Node\.js v\d|\(node:internal\//m],
  ['python', /^Traceback \(most recent call last\):|^\S*python[\d.]*: |^E +ModuleNotFoundError/m],
  ['pip', /^(?:ERROR: (?:Could not (?:find a version|open requirements)|No matching dist)|error: externally-managed)/m],
  ['make', /^g?make(?:\[\d+\])?: \*\*\* |: \*\*\* missing separator/m],
  ['gcc', /^collect2: |^compilation terminated\.|linker command failed/m],
  ['cargo', /^error: could not (?:compile|find `Cargo)|^error\[E\d+\]/m],
  ['go', /^go: |^\S+\.go:\d+:\d+: /m],
  ['java', /^Exception in thread "|^Error: (?:Could not find or load main|LinkageError)|^\[ERROR\] /m],
  ['tar', /^tar(?: \(child\))?: /m],
  ['docker', /[Dd]ocker daemon|^(?:docker: )?Error response from daemon/m],
  ['kubectl', /^Error from server|^The connection to the server /m],
  ['ssh', /^ssh: |: Permission denied \(publickey|^Host key verification failed|^Bad owner or permissions on /m],
  ['curl', /^curl: \(\d+\)/m],
  ['apt', /^E: (?:Could not|Unable to|dpkg|Package)/m],
  ['systemctl', /^Job for \S+ failed|^Failed to \w+ \S+\.service|booted with systemd/m],
  ['psql', /^(?:psql|pg_dump|pg_restore|createdb): error: /m],
];

export function programsHeard(output: string): string[] {
  return SIGNATURES.filter(([, wording]) => wording.test(output)).map(([program]) => program);
}
