import { dirname } from 'node:path';
import { resolvePaths } from '@aic/engine/config/paths';
import { runSession } from './run-session.ts';

const args = process.argv.slice(2);
process.title = 'aic-session';
void runSession(args, resolvePaths(process.env, dirname(__dirname))).then((exitCode) => process.exit(exitCode));
