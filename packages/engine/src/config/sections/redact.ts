import { table, texts } from './parts.ts';

export const redact = table({ patterns: texts });
