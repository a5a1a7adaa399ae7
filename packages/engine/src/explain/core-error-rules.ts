import type { ContributionHook, ErrorRule } from '@aic/plugin-sdk';
import { BUILDERS } from './rules/cc/compilers.ts';

interface Family {
  /** Absent for the rules that any program's failure may need. */
  programs?: string[];
  load: () => Promise<{ rules: ErrorRule[] }>;
}

/** In the order in which they are tried: the more a family can tell, the earlier it comes. */
const FAMILIES: Family[] = [
  { programs: ['git'], load: () => import('./rules/git/rules.ts') },
  { programs: ['node', 'npm', 'npx', 'pnpm', 'yarn', 'bun', 'tsc'], load: () => import('./rules/node/rules.ts') },
  { programs: ['python', 'pytest', 'pip'], load: () => import('./rules/python/rules.ts') },
  { programs: ['cargo'], load: () => import('./rules/cargo/rules.ts') },
  { programs: ['go'], load: () => import('./rules/go/rules.ts') },
  { programs: ['make', 'gmake'], load: () => import('./rules/make/rules.ts') },
  { programs: BUILDERS, load: () => import('./rules/cc/rules.ts') },
  { programs: ['java', 'javac', 'mvn', 'mvnw', 'gradle', 'gradlew'], load: () => import('./rules/java/rules.ts') },
  { programs: ['tar', 'unzip', 'gzip', 'gunzip', 'bunzip2', 'unxz'], load: () => import('./rules/archive/rules.ts') },
  { programs: ['docker', 'docker-compose'], load: () => import('./rules/docker/rules.ts') },
  { programs: ['kubectl'], load: () => import('./rules/kubectl/rules.ts') },
  { programs: ['ssh', 'scp', 'sftp', 'ssh-add', 'ssh-keygen', 'rsync'], load: () => import('./rules/ssh/rules.ts') },
  { programs: ['systemctl', 'service'], load: () => import('./rules/systemd/rules.ts') },
  { programs: ['apt', 'apt-get', 'dpkg', 'dnf', 'yum', 'brew'], load: () => import('./rules/packages/rules.ts') },
  {
    programs: ['psql', 'pg_dump', 'pg_restore', 'createdb', 'mysql', 'mariadb', 'mysqldump'],
    load: () => import('./rules/database/rules.ts'),
  },
  { load: () => import('./rules/host/rules.ts') },
  { load: () => import('./rules/network/rules.ts') },
  { load: () => import('./rules/shell/rules.ts') },
  { load: () => import('./rules/usage/rules.ts') },
  { load: () => import('./rules/paths/rules.ts') },
  { load: () => import('./rules/exit/rules.ts') },
];

export const coreErrorRules: ContributionHook<'errorRules'> = async ({ programs: involved }) => {
  const needed = FAMILIES.filter(
    ({ programs }) => !programs || !involved || programs.some((name) => involved.includes(name)),
  );
  return (await Promise.all(needed.map(({ load }) => load()))).flatMap(({ rules }) => rules);
};
