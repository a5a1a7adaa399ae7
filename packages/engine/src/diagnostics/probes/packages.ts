import type { InstalledPackage, PackageFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { rows, tryList, tryStat, tryText } from '../procfs/read.ts';
import { groupsOf } from '../tally.ts';
import { count } from '@aic/plugin-sdk/terminal/amounts';

const RPM_DATABASES = ['/var/lib/rpm/rpmdb.sqlite', '/var/lib/rpm/Packages', '/usr/lib/sysimage/rpm'];
const CELLARS = ['/opt/homebrew/Cellar', '/usr/local/Cellar', '/home/linuxbrew/.linuxbrew/Cellar'];

export const packagesProbe: Probe<PackageFacts> = {
  id: 'packages',
  summary: 'installed system packages',
  topics: ['packages'],
  deep: true,
  sources: [{ programs: ['rpm'], collect }],
  describe: ({ installed }) => [`${count(installed.length, 'package')} installed`],
};

async function collect(context: ProbeContext): Promise<PackageFacts> {
  const { root } = context;
  const found = [
    ...parseDpkgStatus(tryText(root, '/var/lib/dpkg/status') ?? ''),
    ...parseApkDatabase(tryText(root, '/lib/apk/db/installed') ?? ''),
    ...readPacman(root),
    ...CELLARS.flatMap((cellar) => readCellar(root, cellar)),
    ...(await readRpm(context)),
  ];
  if (found.length === 0) context.giveUp('unavailable', 'there is no database of dpkg, rpm, apk, pacman or Homebrew');
  // Kernels, and libraries for two architectures, are installed more than once.
  const installed = groupsOf(found, ({ name }) => name).map((group) => ({
    name: group[0].name,
    version: [...new Set(group.map(({ version }) => version))].sort().join(', '),
  }));
  return { installed };
}

function parseDpkgStatus(text: string): InstalledPackage[] {
  // A package that was removed stays listed for its configuration files.
  const present = text.split('\n\n').filter((block) => !/^Status: .* (?:config-files|not-installed)$/m.test(block));
  return present.flatMap((block) => fieldsOf(block, /^Package: (.+)$/m, /^Version: (.+)$/m));
}

function parseApkDatabase(text: string): InstalledPackage[] {
  return text.split('\n\n').flatMap((block) => fieldsOf(block, /^P:(.+)$/m, /^V:(.+)$/m));
}

function readPacman(root: string): InstalledPackage[] {
  const folders = tryList(root, '/var/lib/pacman/local') ?? [];
  return folders.flatMap((folder) => fieldsOf(folder, /^(.+)-[^-]+-[^-]+$/, /-([^-]+-[^-]+)$/));
}

function readCellar(root: string, cellar: string): InstalledPackage[] {
  return (tryList(root, cellar) ?? []).flatMap((name) =>
    (tryList(root, `${cellar}/${name}`) ?? []).map((version) => ({ name, version })),
  );
}

async function readRpm(context: ProbeContext): Promise<InstalledPackage[]> {
  if (!RPM_DATABASES.some((path) => tryStat(context.root, path))) return [];
  const listed = await context.run(['rpm', '-qa', '--queryformat', '%{NAME} %{VERSION}-%{RELEASE}\\n']);
  return rows(listed).map(([name = '', version = '']) => ({ name, version }));
}

function fieldsOf(text: string, namePattern: RegExp, versionPattern: RegExp): InstalledPackage[] {
  const [name, version] = [namePattern.exec(text)?.[1], versionPattern.exec(text)?.[1]];
  return name && version ? [{ name, version }] : [];
}
