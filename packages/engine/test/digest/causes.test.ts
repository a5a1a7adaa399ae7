import { expect } from 'chai';
import { digestText } from '../../src/digest/digester.ts';
import { realLog, writtenLogs } from './fixtures.ts';

// For each log: part of the line to point at, then parts of other lines that the evidence must hold.
const REAL = {
  apt: ['Unable to locate package libfrob-dev'],
  asan: ['ERROR: AddressSanitizer: heap-use-after-free', 'a.c:4'],
  'cargo-build': ['error[E0308]', '--> src/main.rs:3', 'could not compile'],
  'cargo-test': ['assertion `left == right` failed', '---- adds stdout', 'left: 2', 'right: 3'],
  clang: ["error: unknown type name 'size_type'"],
  cmake: ['Could NOT find GSL', 'CMake Error', 'CMakeLists.txt:9'],
  ctest: ["Assertion `1+1==3' failed", 'Test #2: parse'],
  dpkg: ["cannot stat 'app.conf'", 'dpkg-buildpackage: error'],
  eslint: ["'foo' is not defined", 'l.js'],
  'gcc-werror': ['error: unused variable'],
  git: ["pathspec 'mian'"],
  'go-build': ['imported and not used'],
  'go-panic': ['panic: assignment to entry in nil map', 'main.go:3'],
  'go-test': ['Sum(-1, 1) = 2, want 0', 'TestSum/neg'],
  'go-test-verbose': ['Sum(-1, 1) = 2, want 0', '--- FAIL: TestSum'],
  'java-caused-by': ['Caused by: java.lang.NumberFormatException', 'startup failed'],
  javac: ['error: cannot find symbol', 'class Strin'],
  'javac-werror': ['warning: [rawtypes]', '-Werror specified'],
  jest: ['expect(received).toBe(expected)', 'cart › totals', 'Expected: 6', 'Received: 5'],
  link: ["undefined reference to `foo'"],
  'link-library': ['cannot find -lnope'],
  'make-parallel': ['error: unknown type name', 'main.o] Error 1'],
  maven: ["'version' is missing"],
  meson: ['Dependency "libfrob" not found'],
  mocha: ['AssertionError', 'totals:', '5 !== 6'],
  ninja: ['yaml2.h: No such file'],
  'node-error': ['TypeError: Cannot read properties', 'a.js:1'],
  'node-module': ["Cannot find module 'expres'"],
  'node-test': ['Expected values to be strictly equal', 'not ok 2 - adds', '2 !== 3'],
  'node-test-spec': ['AssertionError', '✖ adds', '2 !== 3'],
  'npm-ci': ['can only install with an existing package-lock.json'],
  'npm-not-found': ['webpak: not found'],
  'npm-script': ['Missing script: "biuld"'],
  pip: ['Could not find a version that satisfies the requirement reqests'],
  pytest: ['E       assert 41 == 42', 'test_total', "KeyError: 'id'"],
  'pytest-collection': ["No module named 'nopemod'", 'test_b.py:1'],
  'python-chained': ['ConfigProblem: cannot read', 'JSONDecodeError', 'app.py", line 7'],
  'python-second-traceback': ['JSONDecodeError', 't.py", line 5'],
  'python-syntax': ['SyntaxError', 's.py", line 1'],
  'rpm-compile': ['cc1: error:', 'undeclared'],
  'rpm-dependencies': ['libfrob-devel is needed by'],
  'rpm-files': ['File not found'],
  'rpm-unpackaged': ['/usr/bin/app', 'Installed (but unpackaged)'],
  rspec: ['Failure/Error', 'Cart totals', 'expected: 6', 'got: 5'],
  ruby: ['NoMethodError'],
  'rust-panic': ['index out of bounds', 'panicked at src/main.rs:2'],
  'shell-trace': ["cp: cannot stat 'a'"],
  tar: ['nope.tar: Cannot open'],
  template: ['error: no match for', 'required from here'],
  tsc: ['error TS2322'],
  unittest: ['AssertionError: Lists differ', 'FAIL: test_b'],
  vitest: ['AssertionError: expected 5 to be 6', 'cart > totals'],
};

describe('the cause in the output of real tools', () => {
  for (const [name, [first, ...others]] of Object.entries(REAL)) {
    it(name, () => {
      const { evidence, cause } = digestText(realLog(name));
      expect(evidence[0].text).to.include(first);
      expect(cause).to.include(first.replace(/^E +/, ''));
      for (const other of others) expect(evidence.map(({ text }) => text).join('\n')).to.include(other);
      expect(evidence.length).to.be.at.most(5);
    });
  }

  for (const name of ['quiet-jest', 'quiet-make', 'quiet-pytest']) {
    it(`${name} has none`, () => {
      expect(digestText(realLog(name))).to.deep.include({ cause: undefined, evidence: [], citations: [] });
    });
  }
});

describe('the cause in written logs', () => {
  for (const { name, text, line } of writtenLogs())
    it(name, () => expect(digestText(text).evidence[0]?.line).to.equal(line));

  it("drops a CI system's prefix from the cause and keeps it in the evidence", () => {
    const line = '2026-03-01T09:15:00.1234567Z #8 1.204 a.c:1:1: error: no such type';
    const { cause, evidence } = digestText(`${line}\n`);
    expect(cause).to.equal('a.c:1:1: error: no such type');
    expect(evidence).to.deep.equal([{ line: 1, text: line }]);
  });

  it('says that a warning failed the build', () => {
    expect(digestText(realLog('javac-werror')).cause).to.match(/rawtypes.*-Werror specified/);
  });

  it('names a step that failed without a word', () => {
    const log = '##[group]Run test -f a\n##[endgroup]\n##[error]Process completed with exit code 1.\n';
    expect(digestText(log).cause).to.equal('Run test -f a: Process completed with exit code 1.');
  });

  it("adds what a script said after a program's error", () => {
    const { cause } = digestText('cat: .env: No such file or directory\nSet TOKEN first\n');
    expect(cause).to.equal('cat: .env: No such file or directory. Then: Set TOKEN first');
  });

  it('names both of two tools that failed one after the other', () => {
    const lines = ["cp: cannot stat 'a': No such file or directory", "ls: cannot access 'b': Permission denied"];
    expect(digestText(lines.join('\n')).cause).to.equal(lines.join('. Then: '));
  });

  it('keeps apart an error that a success followed', () => {
    const { cause, outlived } = digestText("KeyError: 'DB_URL'\n1 passed in 0.40s\n");
    expect([cause, outlived.cause]).to.eql([undefined, "KeyError: 'DB_URL'"]);
  });

  it('gives the message under the name of a failed test', () => {
    const { cause } = digestText('● sync › creates events\n\n    expected 201, got 500\n');
    expect(cause).to.equal('sync › creates events (expected 201, got 500)');
  });
});

describe('citations', () => {
  const FIRST = {
    cmake: { file: 'CMakeLists.txt', line: 9 },
    'cargo-build': { file: 'src/main.rs', line: 3 },
    eslint: { file: '/home/dev/app/l.js', line: 2 },
    'java-caused-by': { file: 'C.java', line: 2 },
    'python-second-traceback': { file: '/home/dev/app/t.py', line: 5 },
    template: { file: 'm.cpp', line: 4 },
    tsc: { file: 'a.ts', line: 1 },
  };
  for (const [name, place] of Object.entries(FIRST))
    it(`put the user's own code first in ${name}`, () => expect(digestText(realLog(name)).citations[0]).to.eql(place));

  it('do not take a host and port for a file and line', () => {
    expect(digestText('error: cannot reach db.example.com:5432 or 10.0.0.1:80\n').citations).to.eql([]);
  });
});
