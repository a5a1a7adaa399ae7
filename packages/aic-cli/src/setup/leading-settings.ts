/** In Latin-1, and so a byte-order mark is three characters. */
const REMARK = /^(?:\xef\xbb\xbf)?\s*(?:#|$)/;
const SETTING =
  /^(?:\xef\xbb\xbf)?\s*(?:\w+\+?=\S*\s*$|(?:abbr|alias|bindkey|export|set|setopt|shopt|umask|unset|unsetopt)\s)/;
const QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\`$]|\$(?!\())*"/g;
/** Outside quotes, any of these may run a program or carry the command on to the next line. */
const MORE = /['"`\\(){}<;&|]/;

/**
 * Where the plain settings at the top of a startup file end: before the first line that may run something, and the
 * comments that lead up to it. Every line above is a whole command, so a block can safely go there.
 */
export function endOfSettings(text: string): number {
  let [end, at] = [0, 0];
  for (const line of text.split(/(?<=\n)/)) {
    const isRemark = REMARK.test(line);
    if (!isRemark && !isSetting(line)) return end;
    // A first line may be one that editors or the kernel look for there.
    if (!isRemark || at === 0 || line.trim() === '') end = at + line.length;
    at += line.length;
  }
  return at;
}

function isSetting(line: string): boolean {
  const bare = line
    .replace(QUOTED, '_')
    .replace(/\s#.*/s, '')
    .replace(/\$\{\w+\}/g, '_');
  return SETTING.test(bare) && !MORE.test(bare);
}
