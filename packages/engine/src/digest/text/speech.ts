/** Labels that open a line as a program's name would. */
const LABELS = /^(?:error|fatal|warning|note|hint|help|info|debug|usage|remote|panic|caution|stderr|stdout)$/;
const PYTHON_EXCEPTION = /^(?:FileNotFound|ModuleNotFound|Permission|ConnectionRefused|OS|Import)Error: /;
const PROGRESS = /^(?:[=>*#-]+ |\[[^\]]{1,30}\] )?(?!(?:Miss|Warn|Noth|Someth|Refus|Abort)ing)[a-z]{2,}ing\b(?!:)/i;
const ADVICE =
  /^(?:\S+: )?(?:try|see|run|use|usage|hint|note|please|did you|maybe you|the most similar|for more|more details|how to|and the|is the|valid)\b|--help/i;
const FILE = /[\w-]{1,80}\.[a-z]\w{0,7}\b|(?<=\/)[\w-]{3,80}|[\w-]{3,80}(?=\/)|(?<=['‘"])[\w-]{3,80}(?=['’"])/gi;
const SYSTEM_FOLDER = /^(?:usr|bin|tmp|home|var|opt|etc|lib)$/;

/** The program that signed a message in the Unix way: `cp` for `cp: cannot stat 'a'`. */
export function toolOf(message: string): string | undefined {
  const name = /^(?:\/\S*\/)?([a-z][a-z\d_+-]{0,30}): \S/.exec(message)?.[1];
  return name === undefined || LABELS.test(name) ? undefined : name;
}

/** Whether a program that prints this line says no more. */
export function isLastWord(message: string): boolean {
  return toolOf(message) !== undefined || PYTHON_EXCEPTION.test(message);
}

/** Whether a line announces work: `Uploading 3 files`, `==> running migrations`. */
export function isProgress(message: string): boolean {
  return PROGRESS.test(message);
}

/** Whether a line only tells the reader what to do about the error above it. */
export function isAdvice(message: string): boolean {
  return ADVICE.test(message);
}

/** Whether two messages name the same file or folder, so that one may follow from the other. */
export function sharesFile(one: string, other: string): boolean {
  const unsigned = (message: string): string => message.replace(/^\S+: (?:line \d+: )?/, '');
  const names = unsigned(one).match(FILE) ?? [];
  return names.some((name) => !SYSTEM_FOLDER.test(name) && unsigned(other).includes(name));
}
