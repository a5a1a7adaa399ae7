import type { Case } from '../case.ts';

const WHEEL = String.raw`(mkdir ../wheel && cd ../wheel && put greeter.py 'print("hello")' && put greeter-1.dist-info/RECORD greeter.py,, &&
  put greeter-1.dist-info/METADATA 'Metadata-Version: 2.1\nName: greeter\nVersion: 1' &&
  put greeter-1.dist-info/WHEEL 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any' &&
  zip -qr ../work/greeter-1-py3-none-any.whl .)`;

export const needs = ['python3', 'zip'];

export const cases: Case[] = [
  {
    name: 'environment not active',
    setup:
      'python3 -m venv --without-pip .venv; put "$(echo .venv/lib/*/site-packages)/greeter.py" \'print("hello")\'; put a.py \'import greeter\'',
    command: 'python3 a.py',
    cause: /\.venv/,
    fixable: 'hello',
  },
  {
    name: 'requirements not installed',
    setup: `${WHEEL}; python3 -m venv .venv; put requirements.txt '--find-links .\\ngreeter==1'; put a.py 'import greeter'`,
    command: '.venv/bin/python a.py',
    cause: /requirements.txt/,
    fixable: 'hello',
  },
  {
    name: 'own package not on the path',
    setup: "put app/__init__.py 'print(\"hello\")'; put tools/a.py 'import app'",
    command: 'python3 tools/a.py',
    cause: /import path/,
    fixable: 'hello',
  },
  {
    name: 'relative import',
    setup: "put app/b.py 'print(\"hello\")'; put app/a.py 'from . import b'",
    command: 'python3 app/a.py',
    cause: /relative import/,
    fixable: 'hello',
  },
  { name: '-m with .py', setup: "put tool.py 'x = 1'", command: 'python3 -m tool.py', cause: /\.py/, fixable: true },
  { name: 'module typo after -m', command: 'python3 -m calender 2020', cause: /`calendar`/, fixable: 'January' },
  { name: 'pip subcommand typo', command: 'python3 -m pip freez', cause: /`freeze`/, fixable: true },
  {
    name: 'externally managed',
    setup: WHEEL,
    command: 'python3 -m pip install ./greeter-1-py3-none-any.whl',
    cause: /virtual environment/,
    fixable: 'Successfully',
    noRerun: true,
  },
  {
    name: 'requirements without -r',
    setup: `${WHEEL}; python3 -m venv .venv; put requirements.txt ./greeter-1-py3-none-any.whl`,
    command: '.venv/bin/pip install requirements.txt',
    cause: /-r/,
    fixable: 'Successfully',
  },
  {
    name: 'requirements typo',
    setup: "python3 -m venv .venv; put requirements.txt ''",
    command: '.venv/bin/pip install -r requirments.txt',
    cause: /requirements.txt/,
    fixable: true,
  },
  {
    name: 'shadowed module',
    setup: "put random.py 'import random\\nrandom.randint(1, 2)'",
    command: 'python3 random.py',
    cause: /shadows/,
  },
  {
    name: 'data file typo',
    setup: 'put settings.json {}; put a.py \'open("setings.json")\'',
    command: 'python3 a.py',
    cause: /`settings.json`/,
  },
  {
    name: 'module from a package of another name',
    setup: "put a.py 'import cv2'",
    command: 'python3 a.py',
    cause: /opencv-python/,
    advice: /install opencv-python/,
  },
  { name: 'import typo', setup: "put a.py 'import reqeusts'", command: 'python3 a.py', cause: /reqeusts/, trap: true },
  {
    name: 'handled import, then a real error',
    setup:
      'put a.py \'import traceback\\ntry:\\n import ujson\\nexcept ImportError:\\n traceback.print_exc()\\n{}["port"]\'; put requirements.txt ujson',
    command: 'python3 a.py',
    cause: /KeyError/,
    trap: true,
  },
  {
    name: 'missing file in a failing test',
    setup:
      'put data.txt x; put test_a.py \'import unittest\\nclass A(unittest.TestCase):\\n def test_load(self):\\n  print("cat: dtaa.txt: No such file or directory")\\n  self.assertEqual(1, 2)\'',
    command: 'python3 -m unittest',
    cause: /1 != 2|test_load/,
    trap: true,
  },
  {
    name: 'run with bash',
    setup: 'put a.py \'def f():\\n  print("ran")\\nf()\'',
    command: 'bash a.py',
    cause: /[Pp]ython/,
    fixable: 'ran',
  },
  {
    name: 'shell script run with Python',
    setup: 'script a.sh \'echo "ran it"\'',
    command: 'python3 a.sh',
    cause: /bash|shell/,
    fixable: 'ran',
  },
  {
    name: 'no ending',
    setup: 'put manage.py \'print("ran")\'',
    command: 'python3 manage',
    cause: /manage.py/,
    fixable: 'ran',
  },
  { name: 'pip option typo', command: 'python3 -m pip list --fromat=json', cause: /--format/, fixable: true },
  {
    name: 'activate run as a program',
    setup: 'python3 -m venv --without-pip .venv',
    command: '.venv/bin/activate',
    cause: /source/,
    fixable: true,
  },
  {
    name: 'missing name in a module',
    setup: "put a.py 'from json import lods'",
    command: 'python3 a.py',
    cause: /lods/,
    trap: true,
  },
  { name: 'submodule typo', command: 'python3 -m http.sever --help', cause: /http.server/, fixable: true },
  { name: 'version option', command: 'python3 -version', cause: /--version/, fixable: true },
  {
    name: 'printed traceback, then the real one',
    setup: "put a.py 'import traceback\\ntry: import ujsonx\\nexcept ImportError: traceback.print_exc()\\n1/0'",
    command: 'python3 a.py',
    cause: /ZeroDivision/,
    trap: true,
  },
];
