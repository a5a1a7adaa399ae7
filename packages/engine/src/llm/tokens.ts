import type { ModelRequest } from './model.ts';

// Bounded, so that a long run of one kind is counted in pieces.
const PIECE = /([A-Za-z0-9]{1,256})|([ \t]{1,16})|([!-/:-@[-`{-~])\3{0,7}|[^]/gu;
const WORD = /[A-Z]?[a-z]+|[A-Z]+|\d+/g;
const MESSAGE_OVERHEAD = 4;

/**
 * About how many tokens a text takes, erring high. Four characters a token holds only for English prose:
 * hashes, numbers, punctuation and Korean take two to six times as many.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece, run, blank, mark] of text.matchAll(PIECE)) {
    if (run) tokens += runTokens(run);
    // One space is part of the word after it.
    else if (blank) tokens += blank === ' ' ? 0.1 : 1;
    else if (mark) tokens += piece.length > 1 ? 1.5 : 0.75;
    else tokens += characterTokens(piece.codePointAt(0) ?? 0);
  }
  return Math.ceil(tokens);
}

export function estimateRequestTokens({ messages, tools }: Pick<ModelRequest, 'messages' | 'tools'>): number {
  return messages.reduce(
    (sum, message) => {
      const calls = message.role === 'assistant' && message.toolCalls ? JSON.stringify(message.toolCalls) : '';
      return sum + MESSAGE_OVERHEAD + estimateTokens(message.content + calls);
    },
    tools ? estimateTokens(JSON.stringify(tools)) : 0,
  );
}

function runTokens(run: string): number {
  const words = run.match(WORD) ?? [];
  // Short pieces in a long run are a hash or base64, which no vocabulary has learnt.
  if (words.length > 2 && run.length < words.length * 3.5) return run.length * 0.8;
  return words.reduce((sum, word) => sum + Math.max(1, word.length / charactersPerToken(word)), 0);
}

function charactersPerToken(word: string): number {
  // Some models take numbers three digits at a time, and others one.
  if (/\d/.test(word)) return 1.5;
  if (word.length > 20 || !/[aeiouy]/i.test(word)) return 1.8;
  return /[a-z]/.test(word) ? 5 : 3;
}

function characterTokens(codePoint: number): number {
  if (codePoint < 0x370) return 1;
  // Greek, Cyrillic, Hebrew and Arabic.
  if (codePoint < 0x800) return 0.7;
  return codePoint > 0xffff ? 3 : 1.4;
}
