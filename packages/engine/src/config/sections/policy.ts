import { plainPaths, table, texts } from './parts.ts';

export const policy = table({ allow: texts, confirm: texts, deny: texts, hosts: texts, secret_paths: plainPaths });
