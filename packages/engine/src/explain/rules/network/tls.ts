import type { PatternRule } from '@aic/plugin-sdk';

const TRUST_SETTINGS = new Map([
  ['curl', '--cacert'],
  ['wget', '--ca-certificate'],
  ['git', 'http.sslCAInfo'],
  ['node', 'NODE_EXTRA_CA_CERTS'],
  ['npm', 'NODE_EXTRA_CA_CERTS'],
  ['pip', '--cert'],
  ['python', 'SSL_CERT_FILE'],
]);

const LOCAL_URL = /^https:\/\/(?:localhost|127\.0\.0\.1):\d+(?:\/[^$`]*)?$/;

const FAULTS: [wording: RegExp, cause: string, trustHelps?: boolean][] = [
  [
    /certificate has expired|CERT_HAS_EXPIRED|CertificateExpiredException/,
    "The server's TLS certificate has expired. It must be renewed, unless this machine's clock is wrong.",
  ],
  [
    /certificate is not yet valid|CERT_NOT_YET_VALID/,
    "The server's TLS certificate is not valid yet, which mostly means that this machine's clock is wrong.",
  ],
  [
    /no alternative certificate subject name matches|certificate subject name .* does not match|Hostname\/IP does not match|(?:Hostname|IP address) mismatch|x509: certificate is valid for/,
    "The server's TLS certificate does not match the host name that was asked for.",
  ],
  [
    /self[- ]signed certificate/,
    "The server's TLS certificate is self-signed, or comes from a private authority, so it is not trusted.",
    true,
  ],
  [
    /unable to (?:get local issuer certificate|verify the first certificate)|signed by unknown authority|PKIX path building failed/,
    "The issuer of the server's TLS certificate is not trusted here, or the server leaves out an intermediate certificate.",
    true,
  ],
  [
    /(?:SSL|ssl).*(?:wrong version number|WRONG_VERSION_NUMBER|packet length too long)|server gave HTTP response to HTTPS client/,
    'The server did not answer in TLS: that port most likely speaks plain HTTP, and the address says https.',
  ],
];

/** No fix stops checking certificates, or drops TLS for anything that leaves this machine. */
export const tlsFault: PatternRule = {
  id: 'network.tls',
  pattern: FAULTS.map(([wording]) => wording),
  explain({ text }, { command, rename }) {
    const [, cause, trustHelps] = FAULTS.find(([wording]) => wording.test(text)) ?? [];
    const [url, another] = command?.args.filter(({ value }) => value.startsWith('https://')) ?? [];
    if (cause?.includes('plain HTTP') && url && !another && LOCAL_URL.test(url.value))
      return { cause, fixes: [{ command: rename(url, url.value.replace('https', 'http')), why: 'Use http.' }] };
    const setting = trustHelps ? TRUST_SETTINGS.get(command?.program ?? '') : undefined;
    return cause === undefined
      ? undefined
      : {
          cause:
            setting === undefined
              ? cause
              : `${cause} To trust its issuer, name the issuer's certificate in ${setting}.`,
        };
  },
  examples: {
    fires: [
      {
        command: 'curl https://a',
        output: 'curl: (60) SSL certificate problem: self-signed certificate',
        cause: '--cacert',
      },
      {
        command: 'curl https://localhost:80/a',
        output: 'curl: (35) SSL routines::wrong version number',
        fix: 'curl http://localhost:80/a',
      },
      { command: 'curl https://a:80', output: 'curl: (35) SSL routines::wrong version number', cause: 'plain HTTP' },
    ],
    quiet: [{ command: './up.sh', output: 'Generating a self-signed certificate\nerror: no key was given' }],
  },
};
