import type { Facts, ProcessInfo } from '@aic/plugin-sdk';

const BUILD_TOOLS = new Set(
  `make gmake ninja samu cmake ctest meson bazel buck2 scons cargo rustc go compile link gcc g++ cc c++ cc1 cc1plus lto1 as
   ld ld.lld ld.gold ld.bfd mold clang clang++ javac kotlinc gradle gradlew mvn sbt swiftc swift-frontend xcodebuild ghc zig
   tsc esbuild webpack rollup dpkg-buildpacka rpmbuild makepkg`.split(/\s+/),
);
const MAX_ANCESTORS = 12;

/** Work that is meant to use all it can get: a build, or whatever was told to yield to everything else. */
export function isBatchWork(facts: Facts, process: ProcessInfo): boolean {
  if (process.nice >= 10) return true;
  let current: ProcessInfo | undefined = process;
  for (let step = 0; current && step < MAX_ANCESTORS; step++) {
    const { name, script = '', ppid }: ProcessInfo = current;
    if (BUILD_TOOLS.has(name.replace(/-\d+$/, '')) || BUILD_TOOLS.has(script.slice(script.lastIndexOf('/') + 1)))
      return true;
    current = facts.process?.processes.find(({ pid }) => pid === ppid);
  }
  return false;
}
