import type { Case } from '../case.ts';

const ROOT_OF = String.raw`put a.c '#include <math.h>\nint main(int n, char **v) { return sqrt(n) - 1; }'`;

export const needs = ['gcc', 'g++'];

export const cases: Case[] = [
  { name: 'math library', setup: ROOT_OF, command: 'gcc a.c -o a && ./a', cause: /-lm/, fixable: true },
  {
    name: 'library before the source',
    setup:
      "put q.c 'int quux(void) { return 0; }'; gcc -c q.c; ar rc libq.a q.o; rm q.?; put a.c 'int quux(void);\\nint main() { return quux(); }'",
    command: 'gcc -L. -lq a.c',
    cause: /after/,
    fixable: true,
  },
  {
    name: 'source left out',
    setup: "put util.c 'int add(int a) { return a; }'; put a.c 'int add(int);\\nint main() { return add(0); }'",
    command: 'gcc a.c -o a',
    cause: /util.c/,
    fixable: true,
  },
  {
    name: 'C++ with gcc',
    setup: "put a.cpp '#include <iostream>\\nint main() { std::cout << 1; }'",
    command: 'gcc a.cpp',
    cause: /g\+\+/,
    fixable: true,
  },
  {
    name: 'header in a folder',
    setup: "put include/util.h ''; put a.c '#include \"util.h\"\\nint main() {}'",
    command: 'gcc a.c',
    cause: /`include`/,
    fixable: true,
  },
  {
    name: 'library in a folder',
    setup: "put q.c 'int q;'; gcc -c q.c; mkdir lib; ar rc lib/libq.a q.o; put a.c 'int main() {}'",
    command: 'gcc a.c -lq',
    cause: /lib\/libq.a/,
    fixable: true,
  },
  { name: '-lmath', setup: ROOT_OF, command: 'gcc a.c -lmath', cause: /`-lm`/, fixable: true },
  {
    name: 'option typo',
    setup: "put a.c 'int main() {}'",
    command: 'gcc -Wextar a.c',
    cause: /-Wextra/,
    fixable: true,
  },
  {
    name: 'output folder missing',
    setup: "put a.c 'int main() {}'",
    command: 'gcc a.c -o build/a',
    cause: /`build`/,
    fixable: true,
  },
  { name: 'source typo', setup: "put main.c 'int main() {}'", command: 'gcc mian.c', cause: /`main.c`/, fixable: true },
  {
    name: 'newer standard',
    setup: "put a.cpp '#include <span>\\nstd::span<int> s;\\nint main() {}'",
    command: 'g++ a.cpp',
    cause: /c\+\+20/,
    fixable: true,
  },
  {
    name: 'shared library not found',
    setup:
      "put q.c 'int quux(void) { return 0; }'; mkdir lib; gcc -shared -fPIC q.c -o lib/libq.so; put a.c 'int quux(void);\\nint main() { return quux(); }'; gcc a.c -Llib -lq -o a",
    command: './a',
    cause: /libq.so/,
    fixable: true,
  },
  { name: 'header typo', setup: "put a.c '#include <stdoi.h>'", command: 'gcc a.c', cause: /stdio.h/ },
  {
    name: 'a function that nothing defines',
    setup: "put a.c 'int sqrt_fast(int);\\nint main() { return sqrt_fast(1); }'",
    command: 'gcc a.c',
    cause: /sqrt_fast/,
    trap: true,
  },
  {
    name: 'a syntax error',
    setup: "put a.c 'int main() { return 0 }'",
    command: 'gcc -Werror a.c -lm',
    cause: /expected/,
    trap: true,
  },
  {
    name: 'no main',
    setup: "put u.c 'int f(void) { return 0; }'",
    command: 'gcc u.c -o u.o',
    cause: /main/,
    fixable: true,
  },
  {
    name: 'source line that quotes an error',
    setup: 'put a.c \'int main() { puts("self-signed certificate") }\'',
    command: 'gcc a.c',
    cause: /expected/,
    trap: true,
  },
];
