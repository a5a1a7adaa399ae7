import type { Case } from '../case.ts';

const CRATE = String.raw`put Cargo.toml '[package]\nname = "server"\nversion = "0.1.0"\nedition = "2021"\n[features]\njson = []'
  put src/main.rs 'fn main() {}'`;

export const needs = ['cargo'];

export const cases: Case[] = [
  { name: 'subcommand typo', setup: CRATE, command: 'cargo chekc', cause: /`check`/, fixable: true },
  { name: 'option typo', setup: CRATE, command: 'cargo check --relase', cause: /--release/, fixable: true },
  {
    name: 'crate below',
    setup: `mkdir app; cd app; ${CRATE}; cd ..`,
    command: 'cargo check',
    cause: /`app`/,
    fixable: true,
  },
  { name: 'binary typo', setup: CRATE, command: 'cargo check --bin sevrer', cause: /`server`/, fixable: true },
  { name: 'feature typo', setup: CRATE, command: 'cargo check --features jsno', cause: /`json`/, fixable: true },
  {
    name: 'several binaries',
    setup: `${CRATE}; put src/bin/worker.rs 'fn main() {}'`,
    command: 'cargo run',
    cause: /--bin/,
    fixable: true,
  },
  { name: 'arguments without --', setup: CRATE, command: 'cargo run --port 80', cause: /`--`/, fixable: true },
  { name: 'locked with no lock file', setup: CRATE, command: 'cargo check --locked', cause: /lock/, fixable: true },
  { name: 'an extension near a subcommand', setup: CRATE, command: 'cargo watch', cause: /watch/, trap: true },
  {
    name: 'a test that panics with a look-alike',
    setup: `${CRATE}; put src/main.rs 'fn main() {}\\n#[test] fn reads() { std::fs::read("Carg.toml").unwrap(); }'`,
    command: 'cargo test',
    cause: /reads|NotFound/,
    trap: true,
  },
];
