export function page(title: string, introduction: string, ...sections: string[]): string {
  const notice = '<!-- Written by `npm run reference`. Change the definitions, not this page. -->';
  return [`# ${title}`, notice, introduction, ...sections].join('\n\n');
}

export function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replace(/\s*\n\s*/g, ' ')).join(' | ')} |`;
  return [headings, headings.map(() => '-'), ...rows].map(line).join('\n');
}

export function code(text = ''): string {
  if (text === '') return '';
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
}

export function codes(texts: readonly string[] = []): string {
  return texts.map((text) => code(text)).join(', ');
}

/** Text that was written for a terminal, in which `<name>` and `*` mean nothing. */
export function prose(text = ''): string {
  return text.replace(/(`[^`]*`)|[<*_]/g, (match, span?: string) => span ?? `\\${match}`);
}

/** A plugin's short name. */
export function origin(plugin: string | null | undefined): string {
  return plugin?.replace('@aic/plugin-', '') ?? 'core';
}
