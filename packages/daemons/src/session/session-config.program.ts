// Bundled apart from aic-session, which loads it only if it must: it is twice the size of all the rest.
export { loadConfig } from '@aic/engine/config/load-config';
