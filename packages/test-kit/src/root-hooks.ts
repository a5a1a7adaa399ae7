import { removeScratchHomes } from './scratch-home.ts';

/** mocha kills its parallel workers, so they cannot clean up at exit. */
export const mochaHooks = { afterAll: removeScratchHomes };
