import type { HttpType, Prices } from './provider.ts';

interface Vendor {
  endpoint: string;
  model: string;
  /** List prices, which hold only at the vendor's own address. */
  prices: Record<string, Prices>;
}

/** The hosted service behind each type of provider, which gives that type its defaults. */
export const VENDORS: Record<HttpType, Vendor> = {
  OpenAiCompatible: {
    endpoint: 'https://api.openai.com/v1/chat/completions',
    model: 'gpt-4o',
    prices: {
      'gpt-4o': { input: 2.5, output: 10 },
      'gpt-4o-mini': { input: 0.15, output: 0.6 },
      'gpt-4.1': { input: 2, output: 8 },
      'gpt-4.1-mini': { input: 0.4, output: 1.6 },
      'gpt-5': { input: 1.25, output: 10 },
      'gpt-5-mini': { input: 0.25, output: 2 },
    },
  },
  Groq: {
    endpoint: 'https://api.groq.com/openai/v1/chat/completions',
    model: 'llama-3.3-70b-versatile',
    prices: {
      'llama-3.3-70b-versatile': { input: 0.59, output: 0.79 },
      'llama-3.1-8b-instant': { input: 0.05, output: 0.08 },
    },
  },
  Anthropic: {
    endpoint: 'https://api.anthropic.com/v1/messages',
    model: 'claude-sonnet-4-6',
    prices: {
      'claude-opus-4-7': { input: 5, output: 25 },
      'claude-sonnet-4-6': { input: 3, output: 15 },
      'claude-haiku-4-5': { input: 1, output: 5 },
      'claude-haiku-4-5-20251001': { input: 1, output: 5 },
    },
  },
};

export function vendorAt(url: URL): Vendor | undefined {
  return Object.values(VENDORS).find(({ endpoint }) => new URL(endpoint).host === url.host);
}
