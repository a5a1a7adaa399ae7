import { change } from './kinds.ts';
import { match, type Comparer } from './span.ts';

export const comparePackages: Comparer = ({ before, after }) => {
  const { added, removed, kept } = match(before.packages?.installed, after.packages?.installed, ({ name }) => name);
  return [
    ...added.map(({ name, version }) => change('package.installed', name, version)),
    ...removed.map(({ name, version }) => change('package.removed', name, `was ${version}`)),
    ...kept
      .filter(([then, now]) => then.version !== now.version)
      .map(([then, now]) => change('package.upgraded', now.name, `${then.version} → ${now.version}`)),
  ];
};
