const BEGIN = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/;
const INLINE_BODY = new RegExp(
  String.raw`(${BEGIN.source})(?:[A-Za-z0-9+/=\\ ]{16}[A-Za-z0-9+/=\\ ]*|[^"']{16,8000}?(?=-----END ))`,
  'g',
);
const BASE64_RUN = /[A-Za-z0-9+/=]+/g;
const LONG_RUN = 40;
/** How many other lines may interrupt a body. A header that nothing closes must not hide the rest of a log. */
const PATIENCE = 8;

/** Removes the body of a private key that was printed on one line, as in JSON or an environment dump. */
export function withoutInlineKeys(text: string): string {
  return text.includes('PRIVATE KEY') ? text.replace(INLINE_BODY, '$1') : text;
}

/** Picks out the body lines of PEM private keys. Parted from its header, such a line would pass any redactor. */
export class KeyBlockFilter {
  private patience = 0;
  private bodyColumn: number | undefined;

  hides(text: string): boolean {
    if (text.length > 20 && text.includes('PRIVATE KEY')) {
      this.patience = BEGIN.test(text) && text.lastIndexOf('-----END') < text.lastIndexOf('-----BEGIN') ? PATIENCE : 0;
      this.bodyColumn = undefined;
      return false;
    }
    if (this.patience === 0) return false;
    const runs = [...text.matchAll(BASE64_RUN)];
    const long = runs.find((run) => run[0].length >= LONG_RUN);
    if (long) this.bodyColumn = long.index;
    // The last line of a body is short, but starts where the others did, after whatever prefix the log adds.
    const last = runs.findLast((run) => run[0] !== 'n');
    const body = long !== undefined || (last !== undefined && last.index === this.bodyColumn);
    this.patience = body ? PATIENCE : this.patience - 1;
    return body;
  }
}
