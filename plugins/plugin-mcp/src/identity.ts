import manifest from '../package.json' with { type: 'json' };

/** How aic introduces itself, as a client and as a server. */
export const IDENTITY = { name: 'aic', version: manifest.version };
