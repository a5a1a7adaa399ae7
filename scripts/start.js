import { createRequire } from 'node:module';
import { installAndBuild } from './checkout.js';

installAndBuild();
// npm moves to the package's folder, and the user means the one that they typed in.
process.chdir(process.env.INIT_CWD ?? '.');
createRequire(import.meta.url)('../bin/aic.cjs');
