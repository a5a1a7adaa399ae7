import { table, texts } from './parts.ts';

export const sandbox = table({ enable: texts, add_dirs_ro: texts, add_dirs: texts, env_pass: texts });
