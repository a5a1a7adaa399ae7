import { closeSync, constants, fstatSync, openSync, readFileSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { Citation } from '../../digest/digest.ts';
import { clip } from '../../digest/text/clip.ts';
import { isWithin } from '../../policy/real-path.ts';
import { isSecretPath } from '../../policy/secret-paths.ts';
import { findWorkspace } from '../../policy/workspace.ts';
import type { Services } from '../../registry/services.ts';

const MAX_PLACES = 3;
const MAX_FILE_BYTES = 2 * 1024 * 1024;
const LINES_AROUND = 4;
/** Redacted along with the lines shown, since a secret's block may have opened there. */
const LINES_OF_LEAD_IN = 60;
const LINE_WIDTH = 200;
const SOURCE_FILE = /(?:^|\/)Makefile$|\.(?:[ch](?:c|pp|xx)?|[cm]?[jt]sx?|py|rb|rs|go|java|kt|swift|cs|php|pl|sh)$/;

/** The source around each place that an error cites, redacted, with its path and line numbers. */
export function citedSource(services: Services, citations: readonly Citation[], cwd: string): string[] {
  const snippets: string[] = [];
  const shown: Citation[] = [];
  for (const citation of citations) {
    if (snippets.length === MAX_PLACES) break;
    if (shown.some(({ file, line }) => file === citation.file && Math.abs(line - citation.line) <= LINES_AROUND))
      continue;
    const lines = readSource(services, citation.file, cwd)?.split('\n') ?? [];
    if (citation.line > lines.length) continue;

    const first = Math.max(1, citation.line - LINES_OF_LEAD_IN);
    const numbered = lines
      .slice(first - 1, citation.line + LINES_AROUND)
      .map((text, index) => ({ line: first + index, text }));
    const rows = services.redactor
      .redactLines(numbered)
      .filter(({ line }) => line >= citation.line - LINES_AROUND)
      .map(({ line, text }) => `${line === citation.line ? '>' : ' '} ${line} | ${clip(text, LINE_WIDTH)}`);
    snippets.push([citation.file, ...rows].join('\n'));
    shown.push(citation);
  }
  return snippets;
}

/** Whoever wrote the log chose the path, so only the project's own files are read, and never a secret one. */
function readSource(services: Services, file: string, cwd: string): string | undefined {
  let descriptor: number | undefined;
  try {
    const [path, workspace] = [realpathSync(resolve(cwd, file)), findWorkspace(cwd)];
    if (!isWithin(path, workspace) || isSecretPath(resolve(cwd, file), services) || isSecretPath(path, services))
      return undefined;
    // Home and the folders above it are no project, and hold much that is not source.
    const isProject = !isWithin(services.paths.home, workspace);
    const inside = relative(workspace, path);
    if (/(?:^|\/)\.git\//.test(inside) || (!isProject && (!SOURCE_FILE.test(inside) || inside.startsWith('.'))))
      return undefined;

    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    const text = stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(descriptor, 'utf8') : undefined;
    return text?.includes('\0') ? undefined : text;
  } catch {
    // A log from another machine cites files that are not here.
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
