import type { Case } from '../case.ts';

const MODULE = String.raw`put go.mod 'module app\ngo 1.19'; put main.go 'package main\nfunc main() {}'`;

export const needs = ['go'];

export const cases: Case[] = [
  { name: 'subcommand typo', command: 'go verison', cause: /`version`/, fixable: 'go version' },
  { name: 'mod typo', setup: MODULE, command: 'go mod tdiy', cause: /`tidy`/, fixable: true },
  {
    name: 'no module',
    setup: "put main.go 'package main\\nfunc main() {}'",
    command: 'go build',
    cause: /go.mod/,
    fixable: true,
  },
  {
    name: 'one file of several',
    setup: `${MODULE}; put main.go 'package main\\nfunc main() { greet() }'; put greet.go 'package main\\nfunc greet() { println("hello") }'`,
    command: 'go run main.go',
    cause: /greet.go/,
    fixable: 'hello',
  },
  { name: 'run with no package', setup: MODULE, command: 'go run', cause: /package/, fixable: true },
  {
    name: 'package without ./',
    setup: `${MODULE}; put cmd/worker/main.go 'package main\\nfunc main() { println("hello") }'`,
    command: 'go run cmd/worker',
    cause: /\.\//,
    fixable: 'hello',
  },
  {
    name: 'a name that is nowhere',
    setup: `${MODULE}; put main.go 'package main\\nfunc main() { greet() }'; put b.go 'package main'`,
    command: 'go run main.go',
    cause: /undefined: greet/,
    trap: true,
  },
  {
    name: 'flag typo',
    setup: "put go.mod 'module app\\ngo 1.19'; put main.go 'package main\\nfunc main() {}'",
    command: 'go build -trimpth',
    cause: /trimp/,
    fixable: true,
  },
  {
    name: 'file typo',
    setup: "put main.go 'package main\\nfunc main() {}'",
    command: 'go run mian.go',
    cause: /main.go/,
    fixable: true,
  },
];
