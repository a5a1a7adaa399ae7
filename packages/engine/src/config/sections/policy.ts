import { table, texts } from './parts.ts';

export const policy = table({ allow: texts, deny: texts });
