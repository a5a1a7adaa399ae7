import type { Host } from '@aic/plugin-sdk';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { aicServer, SERVED_TOOLS } from './aic-server.ts';

/** Until the client closes stdin, or `signal` is aborted. Either way, calls in flight are aborted. */
export async function serve(host: Host, signal: AbortSignal): Promise<void> {
  const tools = await host.openTools(SERVED_TOOLS);
  if (signal.aborted) return;
  const over = new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve);
    signal.addEventListener('abort', resolve);
  });
  const onerror = (error: Error): void => host.log.debug(host.forTerminal(`mcp serve: ${error.message}`));
  const serving = serveStdio(() => aicServer(host, tools), { onerror });
  await over;
  await serving.close();
}
