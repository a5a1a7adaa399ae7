const LEVELS = [
  ['sev1', /^(?:crit(?:ical)?|fatal|emerg(?:ency)?|disaster|page|p[01]|sev-?[01])$/i],
  ['sev2', /^(?:high|error|major|p2|sev-?2)$/i],
  ['sev3', /^(?:warn(?:ing)?|medium|average|minor|p3|sev-?3)$/i],
  ['sev4', /^(?:info(?:rmational)?|low|notice|none|p[45]|sev-?[45])$/i],
] as const;

/** A sender's word for a severity, on an incident's scale. Undefined for a word that is not known. */
export function levelOf(severity: string | null | undefined): (typeof LEVELS)[number][0] | undefined {
  return LEVELS.find(([, words]) => words.test(severity ?? ''))?.[0];
}
