import type { Family } from '../rule.ts';

const X509 = `-in=certificate -inform= -outform= -noout -nocert -text -dates -startdate -enddate -subject -issuer -serial -fingerprint
  -sha1 -sha256 -md5 -hash -subject_hash -issuer_hash -email -purpose -pubkey -modulus -ocsp_uri -ocspid -ext= -nameopt=
  -certopt= -dateopt= -checkend= -checkhost= -checkemail= -checkip=`;

export const openssl: Family = {
  programs: [
    {
      names: 'openssl',
      does: 'prints only public data',
      style: 'words',
      safe: [
        { verbs: 'x509', flags: X509 },
        {
          verbs: 'req|crl',
          flags: '-in=certificate -inform= -noout -text -subject -issuer -verify -lastupdate -nextupdate -nameopt=',
        },
        {
          verbs: 'verify',
          flags:
            '-CAfile=certificate -CApath=path -untrusted=certificate -verbose -show_chain -partial_chain -purpose= -verify_hostname=',
          operands: 'certificate*',
        },
        {
          verbs: 'dgst|md5|sha1|sha256|sha512',
          flags: '-md5 -sha1 -sha256 -sha384 -sha512 -hex -r -c',
          operands: 'file*',
        },
        { verbs: 'version', flags: '-a -b -d -e -f -m -o -p -v' },
        { verbs: 'ciphers', flags: '-v -V -s -tls1_2 -tls1_3 -stdname', operands: 'text?' },
        { verbs: 'list', flags: '-providers -commands -digest-algorithms -cipher-algorithms -public-key-algorithms' },
      ],
      dangerous: [{ verbs: 's_server', does: 'opens a channel to other hosts' }],
      confirm: [
        { verbs: 's_client|s_time|ocsp', does: 'connects to a host', grants: ['network'] },
        { verbs: 'genrsa|genpkey|ecparam|dhparam|rand', does: 'makes a key', blind: true },
        {
          matching: /(?:^| )-(?:key)?out /,
          does: 'writes files',
          grants: ['workspace-write'],
          writes: (args) => args.filter((_, index) => /^-(?:key)?out$/.test(args[index - 1] ?? '')),
        },
      ],
      instead: 'To read a certificate, use openssl x509 -in FILE -noout -text.',
    },
  ],
  examples: {
    safe: `
      openssl x509 -in site.crt -noout -dates
      openssl x509 -noout -text -in fullchain.pem
      openssl dgst -sha256 app.tgz`,
    confirm: `
      echo | openssl s_client -connect example.com:443 | openssl x509 -noout -enddate
      openssl x509 -in a.crt -out b.crt`,
    dangerous: `
      openssl rsa -in server.key -text
      openssl x509 -in privkey.pem
      openssl x509 -in ~/.ssh/cert.pem`,
    unknown: `
      openssl x509 -in a.crt -engine ./x.so
      openssl enc -d -aes256`,
  },
};
