import type { Case } from '../case.ts';

export const needs = ['gcc', 'python3'];

export const cases: Case[] = [
  {
    name: 'disk full',
    setup:
      'mkdir data; mount -t tmpfs -o size=1m tmpfs data; head -c 1000k /dev/zero >data/old.log; head -c 200k /dev/zero >a.bin',
    command: 'cp a.bin data/',
    cause: /\/data.*old.log/,
    advice: /^du/,
  },
  {
    name: 'disk full, from Python',
    setup:
      'mkdir data; mount -t tmpfs -o size=1m tmpfs data; head -c 1m /dev/zero >data/old.log; put a.py \'with open("data/out", "w") as f: f.write("x")\'',
    command: 'python3 a.py',
    cause: /\/data.*old.log/,
    advice: /^du/,
  },
  {
    name: 'no inodes',
    setup: 'mkdir data; mount -t tmpfs -o nr_inodes=20 tmpfs data; mkdir data/cache; touch data/cache/{1..18}',
    command: 'touch data/new',
    cause: /inodes/,
    advice: /^du/,
    trap: true,
  },
  {
    name: 'read-only mount',
    setup: 'mkdir data; mount -t tmpfs -o ro tmpfs data',
    command: 'touch data/a',
    cause: /read-only/,
    trap: true,
  },
  { name: '/dev/full', command: 'echo a > /dev/full', cause: /No space/, trap: true },
  {
    name: 'open files',
    setup: 'put a.py \'a = [open("a.py") for _ in range(99)]\'',
    command: 'ulimit -n 32; python3 a.py',
    cause: /32/,
  },
  {
    name: 'segmentation fault',
    setup: "put a.c 'int main() { return *(volatile int *)0; }'; gcc a.c -o a",
    command: './a',
    cause: /SIGSEGV/,
  },
  {
    name: 'division by zero',
    setup: "put a.c 'int main(int n) { return 7 / (n - 1); }'; gcc a.c -o a",
    command: './a',
    cause: /SIGFPE/,
  },
  { name: 'terminated', setup: "script a.sh 'echo working\\nkill $$'", command: './a.sh', cause: /SIGTERM/ },
  { name: 'timeout', command: 'timeout 0.1 sleep 9', cause: /timed out/ },
  {
    name: 'killed, but not for memory',
    setup: "script a.sh 'kill -9 $$'",
    command: './a.sh',
    cause: /SIGKILL(?!.*most likely)/,
    trap: true,
  },
  {
    name: 'failed assertion',
    setup: "put a.c '#include <assert.h>\\nint main(int n) { assert(n > 5); }'; gcc a.c -o a",
    command: './a',
    cause: /n > 5/,
    trap: true,
  },
  {
    name: 'no space, said by a test',
    setup: 'script a.sh \'echo "ok 1 - handles No space left on device"; echo "not ok 2 - parses dates"; exit 1\'',
    command: './a.sh',
    cause: /parses dates/,
    trap: true,
  },
  {
    name: 'exit 137 by choice',
    setup: 'script a.sh \'echo "error: bad manifest" >&2; exit 137\'',
    command: './a.sh',
    cause: /manifest/,
    trap: true,
  },
  {
    name: 'open files, from Node',
    setup: 'put a.js \'for (let i = 0; i < 99; i++) require("fs").openSync("a.js")\'',
    command: 'prlimit --nofile=64 node a.js',
    cause: /64/,
  },
  {
    name: 'open files, limited by a script',
    setup: "put a.py 'a = [open(\"a.py\") for _ in range(99)]'; script a.sh 'ulimit -n 40\\npython3 a.py'",
    command: './a.sh',
    cause: /\b40\b/,
  },
];
