/** The everyday long options of tools whose files are too large to search, or are only launchers. */
const OPTIONS = new Map([
  ['node', '--version --help --eval --print --check --test --watch --inspect --require --import --env-file'],
  ['java', '-version -classpath --version --help --class-path --module-path'],
  ['javac', '-version -classpath -sourcepath -encoding --version --release'],
  ['go', '-race -tags -ldflags -trimpath -cover -count -timeout -bench -short'],
  [
    'pip',
    '--version --help --upgrade --requirement --editable --user --format --outdated --no-cache-dir --no-deps --index-url --dry-run',
  ],
  [
    'docker',
    '--version --help --detach --interactive --name --volume --publish --network --platform --format --filter --follow --file --no-cache',
  ],
  [
    'kubectl',
    '--help --namespace --all-namespaces --context --kubeconfig --output --selector --filename --container --follow --previous --client --replicas --dry-run',
  ],
]);

export function knownOptions(program: string): string[] {
  return OPTIONS.get(program)?.split(' ') ?? [];
}
