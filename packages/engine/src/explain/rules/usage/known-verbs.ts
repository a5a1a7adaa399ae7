const APT = 'install update upgrade remove purge autoremove source download clean';
const DNF = 'install update upgrade remove search info list provides history repolist makecache';
const DOCKER = `attach build builder buildx commit compose container context cp create diff events exec export history image images import
  info inspect kill load login logout logs ls network pause port prune ps pull push rename restart rm rmi run save search start stats
  stop system tag top unpause update version volume wait`;

/** The everyday subcommands of tools that suggest none, or not for every slip. */
const VERBS = new Map([
  ['apt', `${APT} search show list policy full-upgrade`],
  ['apt-cache', 'depends madison policy rdepends search show'],
  ['apt-get', `${APT} dist-upgrade build-dep`],
  [
    'brew',
    'install uninstall reinstall update upgrade search info list services doctor cleanup tap link unlink outdated',
  ],
  ['dnf', DNF],
  ['yum', DNF],
  ['docker', DOCKER],
  ['podman', DOCKER],
  [
    'git',
    'add bisect blame branch checkout cherry-pick clone commit config diff fetch init log merge pull push rebase remote reset restore revert show stash status switch tag',
  ],
  ['git stash', 'list show pop apply push drop clear branch'],
  ['git remote', 'add rename remove show prune update set-url get-url'],
  ['git worktree', 'add list lock move prune remove'],
  ['go', 'build clean doc env fix fmt generate get install list mod run test tool version vet work'],
  ['go mod', 'download edit graph init tidy vendor verify why'],
  ['docker compose', 'build config down exec logs ps pull restart run start stop up'],
  ['ip', 'addr address link maddress monitor neigh neighbour netns route rule tunnel'],
  [
    'openssl',
    'base64 ciphers crl dgst ecparam enc genpkey genrsa passwd pkcs12 pkey rand req rsa s_client s_server sha256 verify version x509',
  ],
  [
    'helm',
    'dependency get history install lint list package pull repo rollback search status template uninstall upgrade',
  ],
  [
    'npm',
    'audit ci config exec init install link list outdated pack publish run start test uninstall update version view',
  ],
  [
    'systemctl',
    'start stop restart reload status enable disable mask unmask cat edit show is-active is-enabled daemon-reload list-units list-timers',
  ],
]);

/** `parents` is the program, then any subcommands before the unknown one. */
export function knownVerbs(parents: readonly string[]): string[] {
  return (VERBS.get(parents.join(' ')) ?? (parents[0] === 'docker' ? DOCKER : undefined))?.split(/\s+/) ?? [];
}
