import { createHash } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { makePlan } from '@aic/engine/sandbox/make-plan';
import { resolveSettings } from '@aic/engine/sandbox/settings';
import { landlockAbi, needsLandlock, runConfined, runUnconfined } from '@aic/test-kit/confined';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';

/** Prints the names of the addresses that it can reach. */
const REACH = `
  const reach = (address) => new Promise((resolve) => {
    if (address.udp) return dgram.createSocket('udp4').unref().on('error', () => resolve(false)).send('x', address.udp, '127.0.0.1', (error) => resolve(!error));
    net.connect(address).on('error', () => resolve(false)).on('connect', function () { this.destroy(); resolve(true); });
  });
  (async () => { for (const [name, address] of Object.entries(JSON.parse(process.argv[1]))) if (await reach(address)) console.log(name); })()`;

describe('sandbox profiles', () => {
  const listeners = [];
  before(function () {
    needsLandlock(this);
  });
  after(() => listeners.forEach((listener) => listener.close()));

  async function listen(path) {
    if (path) mkdirSync(dirname(path), { recursive: true });
    const server = createServer((connection) => connection.destroy()).listen(path ?? { port: 0, host: '127.0.0.1' });
    listeners.push(server);
    await once(server, 'listening');
    return path ? { path } : { host: '127.0.0.1', port: server.address().port };
  }

  async function listenUdp() {
    const socket = createSocket('udp4').bind(0, '127.0.0.1');
    listeners.push(socket);
    await once(socket, 'listening');
    return { udp: socket.address().port };
  }

  async function reached(scratch, enable, addresses, abi = 99) {
    const engine = scratchEngine({ ...scratch, env: { ...scratch.env, AIC_LANDLOCK_ABI: `${abi}` } });
    const argv = [process.execPath, '-e', REACH, JSON.stringify(addresses)];
    const { stdout } = await (enable ? runConfined(engine, argv, { enable }) : runUnconfined(engine, argv));
    return stdout.split('\n').filter(Boolean);
  }

  it("opens each profile's own sockets and, where the kernel can tell, no other and never aic's", async () => {
    const scratch = scratchHome();
    scratch.env.DOCKER_HOST = `unix://${scratch.root}/docker.sock`;
    const addresses = {
      docker: await listen(`${scratch.root}/docker.sock`),
      systemd: await listen(`${scratch.root}/run/systemd/private`),
      aic: await listen(join(scratch.paths.runtime, 'aicd.sock')),
      tcp: await listen(),
      udp: await listenUdp(),
    };
    const unix = ['docker', 'systemd', 'aic'];
    const only = (name) => (landlockAbi() >= 9 ? [name] : unix);
    expect(await reached(scratch, undefined, addresses)).to.deep.equal(Object.keys(addresses));
    expect(await reached(scratch, ['docker'], addresses)).to.deep.equal(only('docker'));
    expect(await reached(scratch, ['systemd'], addresses)).to.deep.equal(only('systemd'));
    expect(await reached(scratch, ['docker'], addresses, 8)).to.deep.equal(unix);
    expect(await reached(scratch, ['network'], addresses)).to.deep.equal(['tcp', 'udp']);
  });

  it("gives kubectl its server's TCP port, and no UDP at any level", async () => {
    const scratch = scratchHome();
    const addresses = { cluster: await listen(), other: await listen(), udp: await listenUdp() };
    const server = `https://127.0.0.1:${addresses.cluster.port}`;
    scratch.write(`${scratch.home}/.kube/config`, `clusters:\n- name: c\n  cluster:\n    server: ${server}\n`);
    expect(await reached(scratch, ['kubectl'], addresses)).to.deep.equal(
      landlockAbi() >= 4 ? ['cluster'] : ['cluster', 'other'],
    );
    expect(await reached(scratch, ['kubectl'], addresses, 3)).to.deep.equal(['cluster', 'other']);
  });

  it("lets kubectl alone read its kubeconfig, the key that it names and its helper's login", async () => {
    const scratch = scratchHome();
    const users = [{ user: { 'client-key': '../.minikube/client.key' } }, { user: { exec: { command: 'aws' } } }];
    const needed = ['.kube/config', '.minikube/client.key', '.aws/config'];
    const files = [...needed, '.kube/other', '.minikube/ca.key', '.ssh/key'];
    for (const file of files) scratch.write(join(scratch.home, file), JSON.stringify({ users }));
    const engine = scratchEngine({ ...scratch, cwd: scratch.home });
    const readable = async (request) => (await runConfined(engine, ['grep', '-ls', '.', ...files], request)).stdout;

    expect(await readable({ enable: ['kubectl'] })).to.equal(`${needed.join('\n')}\n`);
    expect(await readable({ enable: ['kubectl'], deny: ['~/.aws', '~/.minikube'] })).to.equal('.kube/config\n');
    expect(await readable({ enable: ['network', 'docker', 'systemd'] })).to.equal('');
  });

  it("looks for kubectl's credential helper in the user's folders, and never in the project's", async () => {
    const scratch = scratchHome();
    scratch.write(
      `${scratch.home}/.kube/config`,
      JSON.stringify({ users: [{ user: { exec: { command: 'helper' } } }] }),
    );
    const folders = [`${scratch.cwd}/node_modules/.bin`, 'tools', `${scratch.home}/bin`];
    const engine = scratchEngine({ ...scratch, env: { ...scratch.env, PATH: folders.join(':') } });
    const settings = resolveSettings(engine, { enable: ['kubectl'] }, scratch.cwd);
    const { env } = await makePlan(engine, { workspace: scratch.cwd, settings, secrets: [] });
    expect(env.PATH.split(':').filter((folder) => folders.includes(folder))).to.deep.equal([`${scratch.home}/bin`]);
  });

  it("follows Docker's current context without unmasking its config", async () => {
    const scratch = scratchHome();
    const meta = `${scratch.home}/.docker/contexts/meta/${createHash('sha256').update('rootless').digest('hex')}/meta.json`;
    scratch.write(`${scratch.home}/.docker/config.json`, '{"currentContext":"rootless"}');
    scratch.write(meta, JSON.stringify({ Endpoints: { docker: { Host: `unix://${scratch.root}/d.sock` } } }));
    const engine = scratchEngine(scratch);
    const settings = resolveSettings(engine, { enable: ['docker'] }, scratch.cwd);
    const { plan, env } = await makePlan(engine, { workspace: scratch.cwd, settings, secrets: [] });
    expect(env.DOCKER_HOST).to.equal(`unix://${scratch.root}/d.sock`);
    expect(plan.sockets).to.include(`${scratch.root}/d.sock`);
    expect(plan.masked).to.include(`${scratch.home}/.docker`);
  });
});
