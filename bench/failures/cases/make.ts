import type { Case } from '../case.ts';

const MAKEFILE = String.raw`put Makefile 'build:\n\t@echo built\nclean:\n\t@echo cleaned'`;

export const needs = ['make', 'gcc'];

export const cases: Case[] = [
  { name: 'target typo', setup: MAKEFILE, command: 'make biuld', cause: /`build`/, fixable: 'built' },
  {
    name: 'target typo in another folder',
    setup: `mkdir app; cd app; ${MAKEFILE}; cd ..`,
    command: 'make -C app -j2 V=1 claen',
    cause: /`clean`/,
    fixable: 'cleaned',
  },
  {
    name: 'spaces for tabs',
    setup: "put Makefile 'all: b\\n    echo one\\n    echo two\\nb:\\n  echo three'",
    command: 'make',
    cause: /tab/,
    fixable: 'two',
  },
  {
    name: 'Makefile below',
    setup: `mkdir src; cd src; ${MAKEFILE}; cd ..`,
    command: 'make build',
    cause: /`src`/,
    fixable: 'built',
  },
  {
    name: 'not configured',
    setup: 'script configure \'printf "all:\\\\n\\\\techo built\\\\n" > Makefile\'',
    command: 'make',
    cause: /configure/,
    fixable: 'built',
  },
  {
    name: "recipe's script lacks the run bit",
    setup: "put Makefile 'all:\\n\\t./gen.sh'; put gen.sh '#!/bin/sh\\necho ran'",
    command: 'make',
    cause: /gen.sh.*not executable/,
    fixable: 'ran',
  },
  {
    name: "recipe's program is missing",
    setup: "put Makefile 'all:\\n\\tprotoc-gen-foo a.proto'",
    command: 'make',
    cause: /protoc-gen-foo/,
  },
  {
    name: 'missing prerequisite',
    setup: "put Makefile 'app: utils.c\\n\\tcc utils.c'; put util.c ''",
    command: 'make',
    cause: /utils.c/,
    trap: true,
  },
  { name: 'no such target', setup: MAKEFILE, command: 'make deploy', cause: /deploy/, trap: true },
  {
    name: 'ignored error, then a real one',
    setup: "put Makefile 'all:\\n\\t-gti describe\\n\\tcc a.c'; put a.c 'int main() { return x; }'",
    command: 'make',
    cause: /undeclared/,
    trap: true,
  },
  {
    name: 'Makefile of another name',
    setup: "put build.mk 'all:\\n\\t@echo built'",
    command: 'make -f biuld.mk',
    cause: /build.mk/,
    fixable: 'built',
  },
  {
    name: 'target in an included file',
    setup: "put Makefile 'include rules.mk'; put rules.mk 'release:\\n\\t@echo built'",
    command: 'make relaese',
    cause: /`release`/,
    fixable: 'built',
  },
  {
    name: 'folder typo',
    setup: "put server/Makefile 'all:\\n\\t@echo built'",
    command: 'make -C sever',
    cause: /server/,
    fixable: 'built',
  },
  {
    name: 'math library in a recipe',
    setup:
      "put a.c '#include <math.h>\\nint main(int n, char **v) { return sqrt(n) - 1; }'; put Makefile 'a: a.c\\n\\tcc a.c -o a'",
    command: 'make',
    cause: /-lm/,
  },
  {
    name: 'target that fails',
    setup: 'put Makefile \'test:\\n\\t@echo "error: 2 tests failed"; exit 1\\ntests:\\n\\ttrue\'',
    command: 'make test',
    cause: /2 tests/,
    trap: true,
  },
  {
    name: 'output folder missing',
    setup: "put a.c 'int main() {}'; put Makefile 'all:\\n\\tcc a.c -o build/a'",
    command: 'make',
    cause: /build/,
    fixable: true,
  },
  {
    name: 'target typed as two words',
    setup: "put Makefile 'run-dev:\\n\\t@echo built'",
    command: 'make run dev',
    cause: /run-dev/,
    fixable: 'built',
  },
  {
    name: 'echoed recipe that quotes an error',
    setup: 'put Makefile "all:\\n\\ttest -f ok || { echo \'port 8080 is in use\' >/dev/null; exit 3; }"',
    command: 'make',
    cause: /Error 3/,
    trap: true,
  },
];
