/** Text that has been through the redactor, which alone can make it. Whatever sends or stores text asks for this. */
export type Redacted = string & { readonly __redacted: true };
