import { table, text } from './parts.ts';

export const update = table({ url: text, ca_file: text });
