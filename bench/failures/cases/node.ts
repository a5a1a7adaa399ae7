import type { Case } from '../case.ts';

const SCRIPTS = `put package.json '{"name":"app","version":"1.0.0","scripts":{"build":"echo built","test:unit":"echo tested","dev":"echo serving"}}'`;
const DEPENDENCY = `put ../greeter/package.json '{"name":"greeter","version":"1.0.0","bin":"cli.sh"}'
  put ../greeter/index.js 'module.exports = "hello"'; script ../greeter/cli.sh 'echo hello'
  put package.json '{"scripts":{"greet":"greeter"},"dependencies":{"greeter":"file:../greeter"}}'`;

const WORKSPACES = `put package.json '{"workspaces":["packages/*"]}'
  put packages/api/package.json '{"name":"@acme/api","scripts":{"build":"echo built"}}'
  put packages/site/package.json '{"name":"website","scripts":{"build":"echo built","lint":"echo linted"}}'`;

export const needs = ['npm'];

export const cases: Case[] = [
  { name: 'script typo', setup: SCRIPTS, command: 'npm run biuld', cause: /`build`/, fixable: 'built' },
  {
    name: 'script typo with arguments',
    setup: SCRIPTS,
    command: 'npm run tets:unit -- --fast',
    cause: /`test:unit`/,
    fixable: 'tested --fast',
  },
  { name: 'script without run', setup: SCRIPTS, command: 'npm build', cause: /npm run/, fixable: 'built' },
  { name: 'start where there is dev', setup: SCRIPTS, command: 'npm start', cause: /`dev`/, fixable: 'serving' },
  { name: 'command typo', setup: SCRIPTS, command: 'npm pakc --dry-run', cause: /`pack`/, fixable: true },
  {
    name: 'package below',
    setup: `mkdir web; cd web; ${SCRIPTS}; cd ..`,
    command: 'npm run build',
    cause: /web/,
    fixable: 'built',
  },
  {
    name: 'dependency not installed',
    setup: `${DEPENDENCY}; put a.js 'console.log(require("greeter"))'`,
    command: 'node a.js',
    cause: /greeter.*not installed/,
    fixable: 'hello',
  },
  {
    name: 'dependency not installed, ES module',
    setup: `${DEPENDENCY}; put a.mjs 'import g from "greeter"; console.log(g)'`,
    command: 'node a.mjs',
    cause: /greeter.*not installed/,
    fixable: 'hello',
  },
  {
    name: 'tool not installed',
    setup: DEPENDENCY,
    command: 'npm run greet',
    cause: /greeter.*not installed/,
    fixable: 'hello',
  },
  { name: 'ci with no lock file', setup: DEPENDENCY, command: 'npm ci', cause: /package-lock/, fixable: true },
  {
    name: 'ci with a stale lock file',
    setup: `put package.json {}; npm install; ${DEPENDENCY}`,
    command: 'npm ci',
    cause: /sync/,
    fixable: true,
  },
  {
    name: 'entry typo',
    setup: 'put server.js \'console.log("ran")\'',
    command: 'node sevrer.js',
    cause: /server.js/,
    fixable: 'ran',
  },
  {
    name: 'import typo',
    setup: "put helpers.js ''; put a.js 'require(\"./helprs\")'",
    command: 'node a.js',
    cause: /helpers.js/,
  },
  {
    name: 'import without its ending',
    setup: "put util.js ''; put a.mjs 'import \"./util\"'",
    command: 'node a.mjs',
    cause: /extension/,
  },
  { name: 'require in an ES module', setup: 'put a.mjs \'require("fs")\'', command: 'node a.mjs', cause: /ES module/ },
  {
    name: 'heap limit',
    setup: "put a.js 'const a = []; for (;;) a.push({ a: a.length })'",
    command: 'node --max-old-space-size=16 a.js',
    cause: /heap/,
  },
  {
    name: 'wrong engine',
    setup: 'put package.json \'{"name":"a","version":"1.0.0","engines":{"node":">=99"}}\'',
    command: 'npm install --engine-strict',
    cause: />=99/,
  },
  {
    name: 'a failing test that mentions a taken port',
    setup:
      'serve 3000; put a.test.js \'require("node:test")("starts", () => { console.log("Error: listen EADDRINUSE: address already in use :::3000"); require("assert").equal(1, 2) })\'',
    command: 'node --test',
    cause: /starts|1 == 2/,
    trap: true,
  },
  { name: 'no such script', setup: SCRIPTS, command: 'npm run deploy', cause: /deploy/, trap: true },
  {
    name: 'package that is not declared',
    setup: 'put package.json {}; put a.js \'require("lodahs")\'',
    command: 'node a.js',
    cause: /lodahs/,
    trap: true,
  },
  {
    name: 'permission denied in a test',
    setup:
      'put a.test.js \'require("node:test")("saves", () => { console.log("bash: ./run.sh: Permission denied"); require("assert").equal(1, 2) })\'; put run.sh \'#!/bin/sh\'',
    command: 'node --test',
    cause: /saves|1 == 2/,
    trap: true,
  },
  {
    name: 'optional package, then a real error',
    setup:
      'put package.json \'{"dependencies":{"chalk":"5"}}\'; put a.js \'try { require("chalk") } catch (e) { console.log(String(e).split("\\\\n")[0]) }\\nnull.length\'',
    command: 'node a.js',
    cause: /TypeError|null/,
    trap: true,
  },
  {
    name: 'yarn script typo',
    setup: SCRIPTS,
    command: 'yarn biuld',
    cause: /`build`/,
    fixable: 'built',
    needs: ['yarn'],
  },
  {
    name: 'pnpm script typo',
    setup: SCRIPTS,
    command: 'pnpm run biuld',
    cause: /`build`/,
    fixable: 'built',
    needs: ['pnpm'],
  },
  {
    name: 'pnpm script typo without run',
    setup: SCRIPTS,
    command: 'pnpm biuld',
    cause: /`build`/,
    fixable: 'built',
    needs: ['pnpm'],
  },
  {
    name: 'pnpm dependency not installed',
    setup: `${DEPENDENCY}; pnpm install --offline; rm -r node_modules`,
    command: 'pnpm run greet',
    cause: /greeter.*not installed/,
    fixable: 'hello',
    needs: ['pnpm'],
  },
  {
    name: 'yarn dependency not installed',
    setup: `${DEPENDENCY}; touch yarn.lock`,
    command: 'yarn -s run greet',
    cause: /greeter.*not installed/,
    fixable: 'hello',
    needs: ['yarn'],
  },
  {
    name: 'workspace typo',
    setup:
      'put package.json \'{"workspaces":["server"]}\'; put server/package.json \'{"name":"server","scripts":{"build":"echo built"}}\'',
    command: 'npm run build -w sever',
    cause: /server/,
    fixable: 'built',
  },
  {
    name: 'broken package.json',
    setup: 'put package.json \'{"scripts":{"build":"x",}}\'',
    command: 'npm run build',
    cause: /JSON/,
    trap: true,
  },
  {
    name: 'script that runs a missing script',
    setup: 'put package.json \'{"scripts":{"ci":"npm run lnit","lint":"true"}}\'',
    command: 'npm run ci',
    cause: /lnit/,
    trap: true,
  },
  {
    name: 'run with node, written in Python',
    setup: 'put a.py \'import os\\nprint("ran")\'',
    command: 'node a.py',
    cause: /Python|\.py/,
    fixable: 'ran',
  },
  {
    name: 'script of a workspace',
    setup:
      'put package.json \'{"workspaces":["server"]}\'; put server/package.json \'{"name":"server","scripts":{"build":"echo built"}}\'',
    command: 'npm --prefix server run biuld',
    cause: /biuld/,
    fixable: 'built',
  },
  {
    name: 'script with another separator',
    setup: 'put package.json \'{"scripts":{"test:unit":"echo tested"}}\'',
    command: 'npm run test-unit',
    cause: /test:unit/,
    fixable: 'tested',
  },
  {
    name: 'script that calls a file with no run bit',
    setup: 'put package.json \'{"scripts":{"gen":"./gen.sh"}}\'; put gen.sh \'#!/bin/sh\\necho ran\'',
    command: 'npm run gen',
    cause: /not executable/,
    fixable: 'ran',
  },
  {
    name: 'entry in a subfolder',
    setup: 'put src/index.js \'console.log("ran")\'',
    command: 'node index.js',
    cause: /src\/index.js/,
    fixable: 'ran',
  },
  {
    name: 'a script that exists and fails',
    setup:
      'put package.json \'{"scripts":{"build":"echo error: Missing script tag in index.html; exit 1","built":"true"}}\'',
    command: 'npm run build',
    cause: /index.html/,
    trap: true,
  },
  {
    name: 'workspace typo',
    setup: WORKSPACES,
    command: 'npm run build -w webiste',
    cause: /`website`/,
    fixable: 'built',
  },
  {
    name: 'workspace without its scope',
    setup: WORKSPACES,
    command: 'npm run build --workspace=api',
    cause: /@acme\/api/,
    fixable: 'built',
  },
  {
    name: "typo in a workspace's script",
    setup: WORKSPACES,
    command: 'npm run biuld -w website',
    cause: /`build`/,
    fixable: 'built',
  },
  {
    name: 'script only in a workspace',
    setup: WORKSPACES,
    command: 'npm run lint',
    cause: /`website`/,
    fixable: 'linted',
  },
  {
    name: "server's reply that quotes an error",
    setup:
      'put a.js \'console.log(JSON.stringify({ status: 502, body: "getaddrinfo ENOTFOUND billing" })); process.exit(1)\'',
    command: 'node a.js',
    cause: /502/,
    trap: true,
  },
];
