/** `[disk]` or `[disk, memory]`, but not an index such as `sshd[412]`, a link, or a mark of the redactor. */
const CITATION = /( ?)(?<![\w])\[(?:probe[: _] ?)?([a-z][\w.-]{0,40}(?:, ?[a-z][\w.-]{0,40}){0,9})\](?!\()/gi;
const CODE = /(`[^`\n]*`)/;
const ITEM_START = /^(?=\d+[.)] |[-*] |#)|(?<=\n\n)(?=\S)/m;

/** Removes citations of probes that gave no evidence, and each hypothesis that cited nothing else. */
export function dropFalseCitations(answer: string, probeIds: readonly string[]): string {
  let number = 0;
  return answer
    .split(ITEM_START)
    .flatMap((item) => {
      const cited: string[] = [];
      const mend = (_: string, space: string, list: string): string => {
        const ids = list.split(/, ?/).map((id) => id.toLowerCase());
        const real = ids.filter((id) => probeIds.includes(id));
        cited.push(...ids);
        return real.length > 0 ? `${space}[${real.join(', ')}]` : '';
      };
      const mended = item.split(CODE).map((part, index) => (index % 2 === 1 ? part : part.replace(CITATION, mend)));
      return cited.length > 0 && !cited.some((id) => probeIds.includes(id)) ? [] : mended.join('');
    })
    .map((item) => item.replace(/^\d+(?=[.)] )/, () => String(++number)))
    .join('')
    .trim();
}
