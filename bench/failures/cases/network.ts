import type { Case } from '../case.ts';

const TLS_SERVER = `openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem
  openssl s_server -accept 8443 -key key.pem -cert cert.pem -www & until_listening 8443`;

export const needs = ['curl', 'python3', 'openssl'];

export const cases: Case[] = [
  {
    name: 'port taken',
    setup:
      'serve 3000; put a.js \'require("net").createServer().listen(process.env.PORT, function () { this.close() })\'',
    command: 'PORT=3000 node a.js',
    cause: /node \(pid \d+\)/,
    fixable: true,
  },
  {
    name: 'port taken, Python',
    setup: 'serve 5000; put a.py \'import socket, sys\\nsocket.socket().bind(("127.0.0.1", int(sys.argv[2])))\'',
    command: 'python3 a.py --port 5000',
    cause: /5000.*node \(pid/,
    fixable: true,
  },
  {
    name: 'port taken, fixed in the code',
    setup:
      'serve 3000; put a.js \'require("net").createServer().listen(3000)\'; put package.json \'{"scripts":{"start":"node a.js"}}\'',
    command: 'npm start',
    cause: /3000.*node \(pid/,
    advice: /^ps |^kill/,
  },
  {
    name: "http.server's own port",
    setup: 'serve 8000',
    command: 'python3 -m http.server',
    cause: /8000.*node \(pid/,
    advice: /http.server 8001|^kill/,
  },
  {
    name: 'privileged port',
    setup: 'put a.js \'require("net").createServer().listen(+process.argv[2], function () { this.close() })\'',
    command: 'node a.js 80',
    cause: /privileged/,
    fixable: true,
    asUser: true,
  },
  {
    name: 'swapped digits in a port',
    setup: 'serve 8080',
    command: 'curl -sS http://localhost:8008/',
    cause: /8080 \(node/,
    fixable: 'served',
  },
  {
    name: 'nothing on the port',
    setup: 'serve 3000',
    command: 'curl -sS http://127.0.0.1:9000/',
    cause: /9000.*3000 \(node/,
  },
  {
    name: 'listener on another address',
    setup: 'serve 3000 127.0.0.2',
    command: 'curl -sS http://127.0.0.1:3000/',
    cause: /127\.0\.0\.2/,
  },
  {
    name: 'refused, from Python',
    setup: 'put a.py \'import urllib.request\\nurllib.request.urlopen("http://127.0.0.1:9000/")\'',
    command: 'python3 a.py',
    cause: /[Rr]efused/,
  },
  {
    name: 'refused, from fetch',
    setup: 'put a.js \'fetch("http://127.0.0.1:9000/")\'',
    command: 'node a.js',
    cause: /nothing listens on port 9000/,
  },
  {
    name: 'refused, from wget',
    command: 'wget http://localhost:9000/',
    cause: /nothing listens on port 9000/,
    needs: ['wget'],
  },
  {
    name: 'dead proxy',
    setup: 'serve 3000',
    command: 'http_proxy=http://127.0.0.1:3128 curl -sS http://localhost:3000/',
    cause: /proxy/,
    trap: true,
  },
  {
    name: 'localhost typo',
    setup: 'serve 3000',
    command: 'curl -sS http://locahost:3000/',
    cause: /`localhost`/,
    fixable: 'served',
  },
  { name: 'unknown host', command: 'curl -sS http://api.example.invalid/', cause: /api.example.invalid/ },
  {
    name: 'scheme typo',
    setup: 'serve 3000',
    command: 'curl -sS htp://localhost:3000/',
    cause: /`http`/,
    fixable: 'served',
  },
  {
    name: 'curl option typo',
    setup: 'serve 3000',
    command: 'curl --slient http://localhost:3000/',
    cause: /--silent/,
    fixable: 'served',
  },
  {
    name: 'self-signed certificate',
    setup: TLS_SERVER,
    command: 'curl -sS https://localhost:8443/',
    cause: /self-signed/,
    trap: true,
  },
  {
    name: 'certificate for another name',
    setup: TLS_SERVER,
    command: 'curl -sS --cacert cert.pem https://127.0.0.1:8443/',
    cause: /does not match/,
  },
  {
    name: 'TLS to a plain port',
    setup: 'serve 3000',
    command: 'curl -sS https://localhost:3000/',
    cause: /plain HTTP/,
    advice: /^curl -sS http:\/\/localhost:3000\/$/,
  },
  {
    name: 'refused once, then a real error',
    setup:
      'script a.sh \'curl -sS localhost:9000 || echo "retrying against the cache"\\necho "error: checksum mismatch in data.bin" >&2\\nexit 1\'',
    command: './a.sh',
    cause: /checksum/,
    trap: true,
  },
  {
    name: 'port taken, another used, then a crash',
    setup: 'serve 3000; put a.js \'console.log("Port 3000 is in use, trying another one...")\\nundefined.map()\'',
    command: 'node a.js',
    cause: /TypeError/,
    trap: true,
  },
  {
    name: 'PostgreSQL down',
    command: "psql -h 127.0.0.1 -c 'select 1'",
    cause: /nothing listens on port 5432/,
    needs: ['psql'],
  },
  {
    name: "PostgreSQL's socket missing",
    command: "psql -c 'select 1'",
    cause: /PostgreSQL/,
    advice: /postgresql/,
    needs: ['psql'],
  },
  { name: 'Redis down', command: 'redis-cli ping', cause: /nothing listens on port 6379/, needs: ['redis-cli'] },
  {
    name: 'MySQL down',
    command: "mariadb -h 127.0.0.1 -e 'select 1'",
    cause: /nothing listens on port 3306/,
    needs: ['mariadb'],
  },
  {
    name: "MySQL's socket missing",
    command: "mariadb -e 'select 1'",
    cause: /MySQL/,
    advice: /mysql|mariadb/,
    needs: ['mariadb'],
  },
  {
    name: 'refused, from a socket',
    setup: 'serve 3000; put a.py \'import socket\\ns = socket.socket()\\ns.connect(("127.0.0.1", 3001))\'',
    command: 'python3 a.py',
    cause: /3001.*3000/,
  },
  {
    name: 'refused, from bash',
    setup: 'serve 3000',
    command: 'echo > /dev/tcp/127.0.0.1/3001',
    cause: /3001.*3000/,
  },
  { name: 'refused, silent curl', setup: 'serve 3000', command: 'curl -s localhost:3001', cause: /3001.*3000/ },
  {
    name: 'refused, from git',
    setup: 'serve 3000',
    command: 'git clone http://localhost:3001/a.git',
    cause: /3001.*3000/,
  },
  {
    name: 'port taken, as an operand',
    setup: 'serve 8123',
    command: 'python3 -m http.server 8123',
    cause: /8123.*node \(pid/,
    advice: /8124/,
  },
  {
    name: 'HTTP error',
    setup:
      "node -e \"require('http').createServer((_, r) => { r.statusCode = 403; r.end('Permission denied') }).listen(3000)\" & until_listening 3000",
    command: 'curl -sS --fail-with-body localhost:3000/a',
    cause: /403/,
    trap: true,
  },
  { name: 'ip object typo', command: 'ip adress show', cause: /`address`/, fixable: true },
  { name: 'openssl command typo', command: 'openssl rnad -hex 4', cause: /`rand`/, fixable: true, needs: ['openssl'] },
  {
    name: 'diff that quotes an error',
    setup: "put a ok; put b 'curl: (6) Could not resolve host: api'",
    command: 'diff a b',
    cause: /differ/,
    trap: true,
  },
];
