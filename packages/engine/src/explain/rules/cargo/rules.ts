import type { ErrorRule, PatternRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { listOf, nearestOrAll } from '../advice/prose.ts';
import { argumentFor, findOption } from '../advice/words.ts';
import { wrongFolder } from '../advice/wrong-folder.ts';
import { toolSuggestions } from '../usage/suggestions.ts';

const programs = ['cargo'];

const noManifest: PatternRule = {
  id: 'cargo.no-manifest',
  programs,
  pattern: /^error: could not find `Cargo\.toml` in /,
  explain: (_, failure) =>
    failure.command && !failure.machine.findUp('Cargo.toml')
      ? wrongFolder(failure, `There is no Cargo.toml in ${failure.machine.cwd} or above it.`, 'Cargo.toml')
      : undefined,
  examples: {
    fires: [
      {
        command: 'cargo build',
        output: 'error: could not find `Cargo.toml` in `/a` or any parent directory',
        files: { 'app/Cargo.toml': '' },
        fix: 'cd app && cargo build',
      },
    ],
    quiet: [{ files: { 'Cargo.toml': '' } }],
  },
};

const whichBinary: PatternRule = {
  id: 'cargo.which-binary',
  programs,
  pattern: /^error: `cargo run` could not determine which binary to run/,
  explain(_, { command, replace, search, sh }) {
    const [available] = search(/^available binaries: (.+)/);
    const names = available?.first.split(', ') ?? [];
    return {
      cause: `The package has several binaries, ${listOf(names)}, and \`cargo run\` needs --bin to choose one.`,
      evidence: [available],
      fixes: names.map((name) => ({
        command: replace(command?.verb, sh`${command?.verb} --bin ${name}`),
        why: `Run \`${name}\`.`,
      })),
    };
  },
  examples: {
    fires: [
      {
        command: 'cargo run -- x',
        output: 'error: `cargo run` could not determine which binary to run.\navailable binaries: a, b',
        fix: 'cargo run --bin a -- x',
      },
    ],
    quiet: [{ output: 'error: a bin target must be available for `cargo run`' }],
  },
};

const unknownTarget: PatternRule = {
  id: 'cargo.unknown-target',
  programs,
  pattern: [
    /^error: no (\w+ target) named `(.+?)`/,
    /^error: .*(?:does not (?:contain this|have the)|contains (?:this|these)) (feature)s?:? `?([\w-]+)/,
    /^error: (package)(?: ID specification|\(s\)) `(.+?)` (?:did not match|not found)/,
  ],
  explain({ first: kind, second: name }, failure) {
    const { command, machine, nearest } = failure;
    const manifest = machine.read(machine.findUp('Cargo.toml') ?? '') ?? '';
    const features =
      kind === 'feature'
        ? (manifest
            .split(/^\[features\]/m)[1]
            ?.split(/^\[/m)[0]
            ?.match(/^[\w-]+(?= *=)/gm) ?? [])
        : [];
    const { names, evidence } = toolSuggestions(failure, name);
    const near = names.length > 0 ? names : nearest(name, features);
    return {
      cause: `There is no ${kind} \`${name}\`.${nearestOrAll(near, features)}`,
      evidence,
      fixes: guessFixes(failure, argumentFor(command, name), near),
    };
  },
  examples: {
    fires: [
      {
        command: 'cargo run --bin sever',
        output: 'error: no bin target named `sever`\n\nhelp: a target with a similar name exists: `server`',
        fix: 'cargo run --bin server',
      },
      {
        command: 'cargo b --features=jsno',
        output: "error: the package 'a' does not contain this feature: jsno",
        files: { 'Cargo.toml': '[features]\njson = []\n' },
        fix: 'cargo b --features=json',
      },
    ],
    quiet: [{ output: 'error[E0425]: cannot find value `sever` in this scope' }],
  },
};

const programArguments: PatternRule = {
  id: 'cargo.program-arguments',
  programs,
  pattern: /^error: unexpected argument '(--?[\w-]+)' found/,
  explain({ first: option }, { command, replace, search, sh }) {
    const word = command?.args.find(({ value }) => value.split('=')[0] === option);
    const isCargos =
      search(/^Usage: cargo (?:run|test|bench)/).length > 0 && search(/similar argument exists/).length === 0;
    if (!word || !isCargos || findOption(command, /^--$/)) return undefined;
    return {
      cause: `cargo took \`${option}\` for its own. Arguments for the program go after \`--\`.`,
      fixes: [{ command: replace(word, sh`-- ${word}`), why: 'Pass it on.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'cargo run --port 1',
        output: "error: unexpected argument '--port' found\n\nUsage: cargo run [OPTIONS]",
        fix: 'cargo run -- --port 1',
      },
    ],
    quiet: [{ output: "error: unexpected argument '--port' found\n\nUsage: app [OPTIONS]" }],
  },
};

const staleLock: PatternRule = {
  id: 'cargo.stale-lock',
  programs,
  pattern: /^error: .*lock file .*--(?:locked|frozen) was passed/,
  explain: (_, { command, replace }) => ({
    cause: 'Cargo.lock does not match Cargo.toml, and --locked forbids updating it.',
    fixes: [
      {
        command: replace(findOption(command, /^--locked$/), ''),
        why: 'Let cargo update the lock file; then commit it.',
      },
    ],
  }),
  examples: {
    fires: [
      {
        command: 'cargo build --locked',
        output: 'error: the lock file /a/Cargo.lock needs to be updated but --locked was passed to prevent this',
        fix: 'cargo build',
      },
    ],
    quiet: [{ output: 'error: failed to parse lock file at: /a/Cargo.lock' }],
  },
};

const noLinker: PatternRule = {
  id: 'cargo.no-linker',
  programs,
  pattern: /^error: linker `(\S+)` not found/,
  explain: ({ first: linker }, { local, machine }) =>
    local && machine.which(linker)
      ? undefined
      : { cause: `Rust links with \`${linker}\`, which is not installed. It comes with the system's C toolchain.` },
  examples: {
    fires: [{ command: 'cargo build', output: 'error: linker `cc` not found', cause: 'C toolchain' }],
    quiet: [{ programs: ['cc'] }],
  },
};

export const rules: ErrorRule[] = [noManifest, whichBinary, unknownTarget, programArguments, staleLock, noLinker];
