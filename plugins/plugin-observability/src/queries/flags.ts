import { Flags } from '@oclif/core';

const shared = {
  backend: Flags.string({ char: 'b', description: 'Which backend, if more than one fits.', helpValue: 'NAME' }),
  since: Flags.string({ description: 'The start: RFC 3339, HH:MM or a duration ago.', helpValue: 'TIME' }),
  until: Flags.string({ description: 'The end, in place of now.', helpValue: 'TIME' }),
  step: Flags.string({
    description: 'The time between points. There are about 120 unless given.',
    helpValue: 'DURATION',
  }),
  keep: Flags.boolean({ description: 'Keep a summary as evidence of the last updated incident.' }),
  incident: Flags.string({ description: 'Keep it with this incident.', helpValue: 'ID' }),
};

export const metricsFlags = {
  ...shared,
  limit: Flags.integer({ description: 'How many series to show: 50, or all with --json.', min: 1, helpValue: 'N' }),
  discover: Flags.boolean({ description: "List the metrics whose names hold the words, or one metric's labels." }),
};

export const logsFlags = {
  ...shared,
  limit: Flags.integer({
    description: 'How many of the newest lines to fetch: 100 unless given.',
    min: 1,
    helpValue: 'N',
  }),
  index: Flags.string({ description: 'The index or pattern, for Elasticsearch.', helpValue: 'PATTERN' }),
  patterns: Flags.boolean({ description: 'Count like lines in place of printing each.' }),
  discover: Flags.boolean({
    description: "List Loki's labels or a label's values, or the indices or an index's fields.",
  }),
};
