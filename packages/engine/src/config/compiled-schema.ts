// The build replaces this module with ajv's standalone code for `matchesSchema`.
import { Ajv } from 'ajv';
import { configSchema, type Config } from './schema.ts';

export const ajv = new Ajv({ code: { source: true, esm: true } });
export const matchesSchema = ajv.compile<Config>(configSchema);
