import { amount, named, table } from './parts.ts';

export const diagnose = table({ thresholds: named(amount) });
