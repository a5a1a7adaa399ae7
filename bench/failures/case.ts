import { readdirSync } from 'node:fs';

export interface Case {
  name: string;
  /** A bash script that is run first, as root, with the functions of `prelude.bash`. */
  setup?: string;
  command: string;
  /** What runs the command and the fix; bash unless given. */
  shell?: 'sh' | 'bash' | 'zsh' | 'fish';
  /** Runs the command, aic and the fix as an ordinary user, who owns the scratch folder. */
  asUser?: true;
  /** What the cause, or the first line of evidence, must say. */
  cause: RegExp;
  /** There is a mechanical fix. Text is what the fixed command must print; true asks only that it succeeds. */
  fixable?: true | string;
  /** It looks like another failure, whose usual fix would be wrong. */
  trap?: true;
  /** For a case that is not fixable: the suggestions that are right, though not run. Any other is wrong. */
  advice?: RegExp;
  /** The output of a tool that cannot run here, written down from its known wording. */
  recorded?: string;
  /** Running the command a second time could change the machine, so thefuck does not get it. */
  noRerun?: true;
  /** Programs that must be installed, besides those in its family's `needs`. */
  needs?: string[];
}

interface Family {
  cases: Case[];
  needs?: string[];
}

export async function loadCases(): Promise<Case[]> {
  const families = readdirSync(new URL('cases', import.meta.url)).map(async (file) => {
    const { cases, needs = [] } = (await import(`./cases/${file}`)) as Family;
    return cases.map((each) => ({
      ...each,
      name: `${file.replace(/\.ts$/, '')}/${each.name}`,
      needs: [...needs, ...(each.needs ?? []), each.shell ?? 'bash'],
    }));
  });
  return (await Promise.all(families)).flat();
}
