import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, startServer, type RealServer } from './real-server.ts';
import { scratchHome } from './scratch-home.ts';

const NOBODY = 65_534;

/** One node of conda-forge's OpenSearch, which brings its own Java. */
export async function startOpenSearch(): Promise<RealServer> {
  const program = realpathSync(execFileSync('which', ['opensearch'], { encoding: 'utf8' }).trim());
  const installed = join(program, '../..');
  mkdirSync(join(installed, 'plugins'), { recursive: true });
  const scratch = scratchHome();
  const { cwd } = scratch;
  cpSync(join(installed, 'config'), join(cwd, 'config'), { recursive: true });
  const agent = `-javaagent:${installed}/agent/opensearch-agent.jar`;
  const small = ['-Xms256m', '-Xmx256m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', `-Djava.io.tmpdir=${cwd}`];
  scratch.write('config/jvm.options', [...small, agent, '--add-opens=java.base/java.nio=ALL-UNNAMED'].join('\n'));
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  if (user) {
    chmodSync(scratch.root, 0o711);
    execFileSync('chown', ['-R', `${user}:${user}`, cwd]);
  }
  const transportPort = await freePort();
  return startServer({
    argv: (_, port) => [
      program,
      '-Ediscovery.type=single-node',
      '-Enetwork.host=127.0.0.1',
      `-Ehttp.port=${port}`,
      `-Etransport.port=${transportPort}`,
      `-Epath.data=${cwd}/data`,
      `-Epath.logs=${cwd}/logs`,
      '-Ecluster.routing.allocation.disk.threshold_enabled=false',
    ],
    cwd,
    env: {
      PATH: process.env.PATH,
      OPENSEARCH_JAVA_HOME: join(installed, '../../lib/jvm'),
      OPENSEARCH_PATH_CONF: join(cwd, 'config'),
      OPENSEARCH_TMPDIR: cwd,
    },
    uid: user,
    gid: user,
    readyPath: '/_cluster/health?wait_for_status=yellow',
  });
}
