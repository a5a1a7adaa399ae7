import { existsSync, readFileSync } from 'node:fs';
import { expect } from 'chai';
import { brokeredCalls } from '@aic/engine/sandbox/broker/brokered-calls';
import { ALLOW, ASK_BROKER, compileFilter, failWith, KILL } from '@aic/engine/sandbox/linux/bpf';
import { seccompRules } from '@aic/engine/sandbox/linux/seccomp';
import { AUDIT_ARCH, SYSCALLS, syscallNumber } from '@aic/engine/sandbox/linux/syscall-numbers';
import { needs } from '@aic/test-kit/needs';

const PLAN = { masked: [], readOnly: [], readable: [], writable: [], sockets: [], tcp: [], udp: [] };
const PID = 4242;
const HEADERS = {
  x64: ['/usr/include/x86_64-linux-gnu/asm/unistd_64.h', '/usr/include/asm/unistd_64.h'],
  arm64: ['/usr/include/asm-generic/unistd.h'],
};

/** Runs a filter as the kernel would, so that arm64's can be tried on any machine. */
function interpret(filter, arch, number, values) {
  const data = Buffer.alloc(64);
  data.writeUInt32LE(number, 0);
  data.writeUInt32LE(arch, 4);
  values.forEach((value, index) => data.writeBigUInt64LE(BigInt(value), 16 + index * 8));
  for (let at = 0, held = 0; ; at += 8) {
    const [code, operand] = [filter.readUInt16LE(at), filter.readUInt32LE(at + 4)];
    if (code === 0x06) return operand;
    if (code === 0x20) held = data.readUInt32LE(operand);
    else if (code === 0x54) held = (held & operand) >>> 0;
    else at += 8 * filter[at + ({ 0x15: held === operand, 0x25: held > operand }[code] ? 2 : 3)];
  }
}

for (const architecture of ['x64', 'arm64']) {
  describe(`the seccomp filter for ${architecture}`, () => {
    const filterFor = (plan, abi = 9) =>
      compileFilter(seccompRules({ ...PLAN, ...plan }, abi, PID, brokeredCalls({ ...PLAN, ...plan })), architecture);
    const decide = (filter, name, ...values) =>
      interpret(filter, AUDIT_ARCH[architecture], syscallNumber(name, architecture), values);
    const filter = filterFor({});

    it("has the numbers of the kernel's headers", function () {
      const header = HEADERS[architecture].find((file) => existsSync(file));
      needs(this, `the kernel headers for ${architecture}`, header !== undefined);
      const defined = readFileSync(header, 'utf8').matchAll(/^#define __NR(?:3264)?_(\w+)\s+(\d+)$/gm);
      const numbers = new Map([...defined].map(([, name, number]) => [name, Number(number)]));
      // Debian 12's headers end before this call. From 424 on, every architecture has the same numbers.
      if (!numbers.has('fchmodat2')) numbers.set('fchmodat2', 452);
      for (const name of Object.keys(SYSCALLS)) {
        expect(syscallNumber(name, architecture), name).to.equal(numbers.get(name) ?? null);
      }
    });

    it('kills a foreign architecture, and answers ENOSYS to what it does not know or cannot inspect', () => {
      expect(interpret(filter, 0x40000003, 3, [])).to.equal(KILL);
      expect(interpret(filter, AUDIT_ARCH[architecture], 0x40000001, [])).to.equal(KILL);
      expect(interpret(filter, AUDIT_ARCH[architecture], 463, [])).to.equal(failWith('ENOSYS'));
      expect([decide(filter, 'clone3'), decide(filter, 'openat2')]).to.deep.equal(Array(2).fill(failWith('ENOSYS')));
    });

    it('denies the calls that reach past Landlock, and allows threads and forks', () => {
      const denied =
        'mount setns unshare ptrace process_vm_writev pidfd_getfd io_uring_setup bpf perf_event_open keyctl';
      for (const name of `${denied} open_by_handle_at fchmodat fchownat utimensat semget setsid setpgid`.split(' ')) {
        expect(decide(filter, name), name).to.equal(failWith('EPERM'));
      }
      expect(decide(filter, 'clone', 0x10000011)).to.equal(failWith('EPERM'));
      expect([decide(filter, 'clone', 0x3d0f00), decide(filter, 'clone', 0x1200011)]).to.deep.equal([ALLOW, ALLOW]);
    });

    it('is not misled by the high half of an argument', () => {
      expect(decide(filter, 'ioctl', 0, 0x1_0000_5412n)).to.equal(failWith('EPERM'));
      expect(decide(filter, 'prlimit64', 1, 0, 0x1_0000_0000n)).to.equal(failWith('EPERM'));
      expect(decide(filter, 'prlimit64', 1, 0, 0)).to.equal(ALLOW);
    });

    it('lets a TCP grant make TCP sockets alone', () => {
      const tcp = filterFor({ tcp: [443] });
      const made = ([family, type, protocol]) => decide(tcp, 'socket', family, type | 0o2004000, protocol) === ALLOW;
      expect(
        [
          [2, 1, 0],
          [10, 1, 6],
          [16, 3, 4],
        ].map(made),
      ).to.not.include(false);
      expect(
        [
          [2, 2, 0],
          [2, 3, 6],
          [2, 1, 262],
          [2, 1, 132],
          [1, 1, 0],
          [17, 3, 0],
          [40, 1, 0],
        ].map(made),
      ).to.not.include(true);
      expect([decide(tcp, 'listen'), decide(tcp, 'sendto', 3, 0, 0, 0x20000000)]).to.not.include(ALLOW);
    });

    it('takes over signals and truncation below the Landlock levels that have them', () => {
      const old = filterFor({}, 2);
      const calls = [['kill', 1, 9], ['kill', 0, 9], ['tgkill', 1, 1, 9], ['fcntl', 3, 8, 1], ['truncate']];
      expect(calls.map((call) => decide(old, ...call))).to.not.include(ALLOW);
      expect(new Set(calls.map((call) => decide(filter, ...call)))).to.deep.equal(new Set([ALLOW]));
      expect(decide(old, 'tgkill', PID, PID, 6)).to.equal(ALLOW);
    });

    it('hands opens to the broker only when a writable folder holds a secret', () => {
      const [whole, holed] = [filterFor({ writable: ['/w'] }), filterFor({ writable: ['/w'], masked: ['/w/.env'] })];
      expect([decide(whole, 'fchmodat'), decide(whole, 'openat')]).to.deep.equal([ASK_BROKER, ALLOW]);
      expect(decide(holed, 'openat')).to.equal(ASK_BROKER);
    });
  });
}
