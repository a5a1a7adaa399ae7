import { AicError, isAicError, type Host } from '@aic/plugin-sdk';
import { SdkHttpError } from '@modelcontextprotocol/client';
import type { Server } from '../servers.ts';
import type { ServerTransport } from './open-transport.ts';
import { ProgramTransport } from './program-transport.ts';

const QUOTED_CHARACTERS = 400;
const QUOTED_LINES = 3;
const CANNOT_START: Partial<Record<string, string>> = { ENOENT: 'was not found', EACCES: 'is not executable' };

/** Why a server failed, in words that are safe to show: a server may put escapes or secrets in its own. */
export function failureOf(host: Host, server: Server, error: unknown, transport?: ServerTransport): AicError {
  const table = `[mcp.servers.${server.name}]`;
  const quote = (text: string): string =>
    host.forTerminal(text).replace(/\s+/g, ' ').trim().slice(0, QUOTED_CHARACTERS);
  const failure = (message: string, hint: string): AicError =>
    new AicError('mcp.server', message, { hint, cause: error });

  const own = ownError(error);
  if (own) return own;
  if (error instanceof SdkHttpError) {
    const { status } = error;
    const body = typeof error.data.text === 'string' ? quote(error.data.text) : '';
    const hint = [401, 403].includes(status)
      ? `Check auth or headers in ${table}. aic does not sign in with OAuth.`
      : `Check that url in ${table} is its Streamable HTTP endpoint, which often ends in /mcp.`;
    return failure(`It answered HTTP ${status}${body && !body.startsWith('<') ? `: ${body}` : '.'}`, hint);
  }
  if (transport instanceof ProgramTransport) {
    const unstartable = CANNOT_START[(error as NodeJS.ErrnoException).code ?? ''];
    if (unstartable) {
      const hint = `In ${table}, command is the program alone, and its arguments go in args.`;
      return failure(`"${quote(server.command ?? '')}" ${unstartable}.`, hint);
    }
    if (transport.ending) {
      const said = quote(tellingLines(host.forTerminal(transport.lastWords)));
      const hint = `Check command and args in ${table}. It gets only PATH, HOME and the variables in env.`;
      return failure(`${transport.ending}${said && ` It said: ${said}`}`, hint);
    }
  }
  return failure(
    quote(error instanceof Error ? error.message : String(error)),
    `Check the server's log, and ${table}.`,
  );
}

/** The SDK wraps what aic's HTTP gate throws. */
function ownError(error: unknown): AicError | undefined {
  if (isAicError(error)) return error;
  return error instanceof Error ? ownError(error.cause) : undefined;
}

/** After a crash, the last lines are often only a stack. */
function tellingLines(stderr: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim() !== '');
  const errors = lines.filter((line) => /^\S/.test(line) && /error|fatal|panic/i.test(line));
  return (errors.length > 0 ? errors : lines).slice(-QUOTED_LINES).join(' ');
}
