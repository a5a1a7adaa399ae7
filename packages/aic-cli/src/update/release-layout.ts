/** What a release server holds, in oclif's layout. `install.sh` knows these paths too. */
export interface ReleaseManifest {
  version: string;
  /** The commit. */
  sha: string;
  /** The one folder in the tarball. */
  baseDir: string;
  sha256gz: string;
}

/** For each version, the path of its tarball. */
export type ReleaseIndex = Record<string, string>;

type Build = Pick<ReleaseManifest, 'version' | 'sha'>;

export const TARGET = `${process.platform}-${process.arch}`;
export const STABLE_MANIFEST = `channels/stable/aic-${TARGET}-buildmanifest`;
export const INDEX = `versions/aic-${TARGET}-tar-gz.json`;

export const tarballOf = (build: Build): string => `${stemOf(build)}.tar.gz`;
export const manifestOf = (build: Build): string => `${stemOf(build)}-buildmanifest`;

function stemOf({ version, sha }: Build): string {
  return `versions/${version}/${sha}/aic-v${version}-${sha}-${TARGET}`;
}
