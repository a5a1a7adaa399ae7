import { relative, resolve } from 'node:path';
import type { Failure, Machine } from '@aic/plugin-sdk';

/** Modules whose package goes by another name. */
export const PACKAGE_OF = new Map(
  Object.entries({
    yaml: 'PyYAML',
    cv2: 'opencv-python',
    PIL: 'Pillow',
    sklearn: 'scikit-learn',
    bs4: 'beautifulsoup4',
    dotenv: 'python-dotenv',
    dateutil: 'python-dateutil',
    jwt: 'PyJWT',
    serial: 'pyserial',
    OpenSSL: 'pyOpenSSL',
    MySQLdb: 'mysqlclient',
    pkg_resources: 'setuptools',
  }),
);

export const STANDARD_MODULES =
  `argparse asyncio base64 calendar collections csv dataclasses datetime email functools glob hashlib http
  itertools json logging math pathlib pickle pip platform queue random re secrets select shutil socket sqlite3 string subprocess sys
  tempfile threading time timeit token types typing unittest urllib uuid venv`.split(/\s+/);

export const STANDARD_SUBMODULES = new Map([
  ['http', ['client', 'server']],
  ['json', ['tool']],
  ['urllib', ['error', 'parse', 'request']],
]);

/** The project's virtual environment, as a path from the working folder. */
export function findVenv(machine: Machine): string | undefined {
  const config = ['.venv', 'venv', 'env'].map((name) => machine.findUp(`${name}/pyvenv.cfg`)).find(Boolean);
  return config === undefined ? undefined : relative(machine.cwd, resolve(config, '..')) || '.';
}

export function runsInVenv({ command, machine }: Failure, venv: string): boolean {
  const name = command?.name.value ?? 'python3';
  return resolve(machine.cwd, machine.which(name) ?? name).startsWith(`${resolve(machine.cwd, venv)}/`);
}

/** Whether the command ran a distribution's own Python, which pip refuses to install into. */
export function isSystemPython({ command, machine }: Failure): boolean {
  const name = command?.name.value ?? '';
  const isMarked = (folder: string): boolean =>
    folder.startsWith('python3') && machine.stat(`/usr/lib/${folder}/EXTERNALLY-MANAGED`) !== undefined;
  return /^(?:\/usr)?\/bin\//.test(machine.which(name) ?? name) && machine.list('/usr/lib').some(isMarked);
}

export function venvHas(machine: Machine, venv: string, module: string): boolean {
  return machine
    .list(`${venv}/lib`)
    .some((version) =>
      machine.list(`${venv}/lib/${version}/site-packages`).some((name) => name.split('.')[0] === module),
    );
}

/** The file of requirements that names the module's package. */
export function requirementsWith(machine: Machine, module: string): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[-.]/g, '_');
  const wanted = plain(PACKAGE_OF.get(module) ?? module);
  return ['requirements.txt', 'requirements-dev.txt'].find((file) =>
    machine
      .read(file)
      ?.split('\n')
      .some((line) => plain(/^[\w.-]+/.exec(line.trim())?.[0] ?? '') === wanted),
  );
}
