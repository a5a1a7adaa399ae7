/** What the classifier makes of a command line. */
export type Tier = 'safe' | 'confirm' | 'dangerous' | 'unknown';
