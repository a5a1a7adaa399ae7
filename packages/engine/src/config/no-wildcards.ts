/** A schema pattern. It stands apart so that naming it in an error does not load the schema. */
export const NO_WILDCARDS = '^[^*?]*$';
