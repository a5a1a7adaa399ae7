import type { ContributionHook, ErrorRule } from '@aic/plugin-sdk';

interface Family {
  /** Absent for the rules that any program's failure may need. */
  programs?: string[];
  load: () => Promise<{ rules: ErrorRule[] }>;
}

/** In the order in which they are tried: the more a family can tell, the earlier it comes. */
const FAMILIES: Family[] = [
  { programs: ['git'], load: () => import('./rules/git/rules.ts') },
  { programs: ['node', 'npm', 'npx', 'pnpm', 'yarn', 'bun'], load: () => import('./rules/node/rules.ts') },
  { programs: ['python', 'pytest', 'pip'], load: () => import('./rules/python/rules.ts') },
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
