/** Comments that stand directly above a table's header, and the blank lines that set them off from the table before. */
const HEADING = /(?<=\n)((?:[ \t]*\r?\n)+(?:[ \t]*#.*\r?\n)+)([ \t]*\[(?!\[).*)/g;
const HEADER = /(?<=^|\n)(?:[ \t]*\r?\n)*([ \t]*\[(?!\[).*)/g;

/**
 * Runs `edit` on TOML without the comments that head its tables, and puts them back. The editing library takes such a
 * comment for the end of the table before, so it would add keys below it, and remove it with that table.
 */
export function keepingHeadings(text: string, edit: (text: string) => string): string {
  const headings = new Map<string, string>();
  const bare = text.replace(HEADING, (_, heading: string, header: string) => {
    headings.set(header, heading);
    return (text.includes('\r\n') ? '\r\n' : '\n') + header;
  });
  return edit(bare).replace(HEADER, (whole, header: string, at: number) => {
    const heading = headings.get(header);
    return heading === undefined ? whole : (at === 0 ? heading.trimStart() : heading) + header;
  });
}
