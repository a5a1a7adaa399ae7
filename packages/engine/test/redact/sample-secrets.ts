// Put together at run time, so that secret scanners find nothing in the repository.
const body = (length) => 'Zq7Xw2Lm9Rt4Vb6Nk1Hs8Jd3Fg5Pc0Ya'.repeat(4).slice(0, length);

export const VENDOR_TOKENS = {
  aws_key: `AKIA${body(16).toUpperCase()}`,
  github_token: `ghp_${body(36)}`,
  gitlab_token: `glpat-${body(20)}`,
  openai_key: `sk-proj-${body(40)}_${body(20)}`,
  anthropic_key: `sk-ant-api03-${body(80)}`,
  groq_key: `gsk_${body(52)}`,
  nvidia_key: `nvapi-${body(60)}`,
  google_key: `AIza${body(35)}`,
  slack_token: `xoxb-1234567890-${body(24)}`,
  stripe_key: `sk_live_${body(24)}`,
  npm_token: `npm_${body(36)}`,
  jwt: `eyJ${body(20)}.eyJ${body(30)}.${body(43)}`,
};

export const FINE_GRAINED_GITHUB_TOKEN = `github_pat_${body(22)}_${body(59)}`;
